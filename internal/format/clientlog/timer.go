package clientlog

import "github.com/valyala/fastjson"

// Timer reads the time of JSON objects that are not a log's, under a log's names and in its forms. The zero value is ready to use.
type Timer struct {
	log Log
}

// Seconds returns the time of the next object, if it has one.
func (t *Timer) Seconds(line int, object *fastjson.Object) (seconds float64, hasTime bool, err error) {
	l := &t.log
	r := &l.record
	r.reset(line)
	object.Visit(func(name []byte, value *fastjson.Value) {
		if err != nil {
			return
		}
		var k *key
		k, err = l.keys.under(&l.keys.root, name, nil)
		if err == nil && k.use == asTime {
			err = l.addJSON(k, value)
		}
	})
	if err == nil {
		err = l.addGuesses()
	}
	if err != nil {
		return 0, false, err
	}
	if !r.time.isSet {
		return 0, false, r.badTime
	}

	seconds, err = l.clock.secondsOf(r)
	if err != nil {
		return 0, false, err
	}
	l.clock.keep(r, seconds)
	return seconds, true, nil
}
