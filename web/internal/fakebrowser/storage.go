package fakebrowser

import (
	"errors"
	"maps"
	"slices"
	"time"
)

// Storage is what the tabs of one browser share: its storage, and its clock.
type Storage struct {
	Stored map[string]string
	Quota  int // in bytes
	Off    bool

	Persistent bool // the page has asked for that

	clock time.Time
}

// NewStorage returns storage that is empty, and as large as Chromium's.
func NewStorage() *Storage {
	return &Storage{Stored: map[string]string{}, Quota: 5 << 20, clock: time.Date(2030, 1, 2, 3, 4, 0, 0, time.UTC)}
}

// Now is a second later each time.
func (s *Storage) Now() time.Time {
	s.clock = s.clock.Add(time.Second)
	return s.clock
}

// Used is how much of the quota is taken.
func (s *Storage) Used() int {
	used := 0
	for key, value := range s.Stored {
		used += len(key) + len(value)
	}
	return used
}

// Load implements library.Storage.
func (s *Storage) Load(key string) string { return s.Stored[key] }

// Store implements library.Storage.
func (s *Storage) Store(key, value string) error {
	switch {
	case s.Off:
		return errors.New("access is denied")
	case value == "":
		delete(s.Stored, key)
	case s.Used()-len(s.Stored[key])+len(value) > s.Quota:
		return errors.New("the quota is exceeded")
	default:
		s.Stored[key] = value
	}
	return nil
}

// Keys implements library.Storage.
func (s *Storage) Keys() ([]string, error) {
	if s.Off {
		return nil, errors.New("access is denied")
	}
	return slices.Sorted(maps.Keys(s.Stored)), nil
}

// Persist implements library.Storage.
func (s *Storage) Persist() { s.Persistent = true }
