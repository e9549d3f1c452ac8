package capture

// recent is a map of bounded size. When it is full, it forgets its older half.
type recent[V any] struct {
	limit      int // entries in each half
	young, old map[messageKey]V
}

func (r *recent[V]) get(key messageKey) (V, bool) {
	if value, ok := r.young[key]; ok {
		return value, true
	}
	value, ok := r.old[key]
	return value, ok
}

func (r *recent[V]) put(key messageKey, value V) {
	if len(r.young) >= r.limit {
		r.young, r.old = r.old, r.young
		clear(r.young)
	}
	if r.young == nil {
		r.young = map[messageKey]V{}
	}
	r.young[key] = value
}
