package table

import (
	"fmt"
)

// IsExcerpt reports whether the table leaves some keys to another behind it.
func (t *Table) IsExcerpt() bool { return t.behind != nil }

// Carries reports whether t is an excerpt that answers a key itself.
func (t *Table) Carries(key Key) bool {
	_, ok := t.answers[key.Canonical()]
	return ok && t.IsExcerpt()
}

// Source is the whole table that t is taken from, or that stands behind it. For any but an excerpt, it is t.
func (t *Table) Source() *Table {
	if t.IsExcerpt() {
		return t.behind
	}
	return t
}

// Excerpt returns a table that carries t's answers to some keys, and has t's source behind it.
func (t *Table) Excerpt(keys []Key) *Table {
	excerpt := &Table{id: t.id, defaultStyle: t.DefaultStyle(), answers: map[Key]Answer{}, behind: t.Source()}
	for _, key := range keys {
		excerpt.answers[key.Canonical()] = t.Find(key)
	}
	return excerpt
}

// Before returns an excerpt like t that has another table behind it.
func (t *Table) Before(whole *Table) (*Table, error) {
	if !t.IsExcerpt() || whole.IsExcerpt() {
		return nil, fmt.Errorf("table %v: only an excerpt can stand before another table, which must be whole", t.id)
	}
	excerpt := *t
	excerpt.behind = whole
	if err := excerpt.validate(); err != nil {
		return nil, err
	}
	return &excerpt, nil
}
