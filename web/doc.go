// Package web joins the page to the browser: Vecty, the canvases, events,
// storage and window.motionlab. It is the only code that touches syscall/js.
package web
