package e2e

import (
	"strings"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// keyInfo is what a key event carries beside the key's code.
type keyInfo struct {
	name       string // KeyboardEvent.key
	text       string // what the key types
	virtualKey int64  // Chromium needs it for a key's default action, such as Tab's
	modifier   chromedp.Modifier
}

var specialKeys = map[string]keyInfo{
	"Space":       {name: " ", text: " ", virtualKey: 32},
	"Enter":       {name: "Enter", text: "\r", virtualKey: 13},
	"Tab":         {name: "Tab", virtualKey: 9},
	"Slash":       {name: "?", text: "?"},
	"ShiftLeft":   {name: "Shift", modifier: chromedp.ModifierShift},
	"ShiftRight":  {name: "Shift", modifier: chromedp.ModifierShift},
	"ControlLeft": {name: "Control", modifier: chromedp.ModifierCtrl},
}

func lookUpKey(code string) keyInfo {
	if info, ok := specialKeys[code]; ok {
		return info
	}
	if letter, ok := strings.CutPrefix(code, "Key"); ok {
		lower := strings.ToLower(letter)
		return keyInfo{name: lower, text: lower, virtualKey: int64(letter[0])}
	}
	return keyInfo{name: code}
}

// sendKey sends one event of the key with a KeyboardEvent.code, such as KeyW.
func (t *tab) sendKey(kind input.DispatchKeyEventType, code string, repeat bool) {
	t.Helper()
	t.sendKeyAs(kind, code, lookUpKey(code), repeat)
}

// pressTyping presses and releases a key of another layout, on which it types some other text.
func (t *tab) pressTyping(code, typed string) {
	t.Helper()
	info := keyInfo{name: typed, text: typed}
	t.sendKeyAs(input.DispatchKeyEventTypeKeyDown, code, info, false)
	t.sendKeyAs(input.DispatchKeyEventTypeKeyUp, code, info, false)
}

func (t *tab) sendKeyAs(kind input.DispatchKeyEventType, code string, info keyInfo, repeat bool) {
	t.Helper()
	isDown := kind == input.DispatchKeyEventTypeKeyDown
	if isDown {
		t.modifiers |= info.modifier
	} else {
		t.modifiers &^= info.modifier
	}

	event := input.DispatchKeyEventParams{
		Type:                  kind,
		Code:                  code,
		Key:                   info.name,
		WindowsVirtualKeyCode: info.virtualKey,
		Modifiers:             int64(t.modifiers),
		AutoRepeat:            &repeat,
	}
	if isDown && t.modifiers&chromedp.ModifierCtrl == 0 {
		event.Text = info.text
	}
	must(chromedp.Call(t.ctx, input.DispatchKeyEvent, event))(t)
}

func (t *tab) down(codes ...string) {
	t.Helper()
	for _, code := range codes {
		t.sendKey(input.DispatchKeyEventTypeKeyDown, code, false)
	}
}

func (t *tab) up(codes ...string) {
	t.Helper()
	for _, code := range codes {
		t.sendKey(input.DispatchKeyEventTypeKeyUp, code, false)
	}
}

// autoRepeat sends the extra press that a keyboard makes while a key is held.
func (t *tab) autoRepeat(code string) {
	t.Helper()
	t.sendKey(input.DispatchKeyEventTypeKeyDown, code, true)
}

// press holds the keys together, and lets them go.
func (t *tab) press(codes ...string) {
	t.Helper()
	t.down(codes...)
	t.up(codes...)
}

// toggle presses a key that is not among the held ones, or releases one that is.
func (t *tab) toggle(held map[string]bool, code string) {
	t.Helper()
	if held[code] {
		t.up(code)
	} else {
		t.down(code)
	}
	held[code] = !held[code]
}
