package web

import "syscall/js"

// storeName is one of the browser's two stores.
type storeName string

const (
	localStore   storeName = "localStorage"
	sessionStore storeName = "sessionStorage"
)

const storagePrefix = "motionlab."

// openStore throws where storage is switched off. It goes by way of a call, since Go can catch only what a call throws.
func openStore(name storeName) js.Value {
	return window.Get("Reflect").Call("get", window, string(name))
}

func load(name storeName, key string) string {
	value := ""
	_ = attempt(func() { // a store that is switched off holds nothing
		item := openStore(name).Call("getItem", storagePrefix+key)
		if !item.IsNull() {
			value = item.String()
		}
	})
	return value
}

// store removes the old value first, so that a full store is left with none and not with a stale one.
func store(name storeName, key, value string) error {
	return attempt(func() {
		openStore(name).Call("removeItem", storagePrefix+key)
		if value != "" {
			openStore(name).Call("setItem", storagePrefix+key, value)
		}
	})
}
