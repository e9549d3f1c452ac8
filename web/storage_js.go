package web

import (
	"strings"
	"syscall/js"
)

const storagePrefix = "motionlab."

// storage is the part of localStorage whose keys start with storagePrefix.
type storage struct{}

// openStore throws where storage is switched off. It goes by way of a call, since Go can catch only what a call throws.
func openStore(name string) js.Value { return window.Get("Reflect").Call("get", window, name) }

func loadFrom(storeName, key string) string {
	value := ""
	_ = attempt(func() { // a store that is switched off holds nothing
		item := openStore(storeName).Call("getItem", storagePrefix+key)
		if !item.IsNull() {
			value = item.String()
		}
	})
	return value
}

func (storage) Load(key string) string { return loadFrom("localStorage", key) }

func (storage) LoadSession(key string) string { return loadFrom("sessionStorage", key) }

func (storage) Store(key, value string) error {
	return attempt(func() {
		if value == "" {
			openStore("localStorage").Call("removeItem", storagePrefix+key)
		} else {
			openStore("localStorage").Call("setItem", storagePrefix+key, value)
		}
	})
}

func (storage) Keys() ([]string, error) {
	var keys []string
	err := attempt(func() {
		all := window.Get("Object").Call("keys", openStore("localStorage"))
		for i := range all.Length() {
			if key, isOurs := strings.CutPrefix(all.Index(i).String(), storagePrefix); isOurs {
				keys = append(keys, key)
			}
		}
	})
	return keys, err
}

func (storage) Persist() {
	// A page that is not served securely has no storage manager.
	manager := window.Get("navigator").Get("storage")
	if manager.Truthy() && manager.Get("persist").Truthy() {
		go await(manager.Call("persist")) //nolint:errcheck // the runs are stored whatever the answer
	}
}
