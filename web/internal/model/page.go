// Package model says what the page shows, as plain data with its numbers already rounded.
// A panel is drawn again only when its model changes. Nothing here needs a browser.
package model

import (
	"github.com/acmotion/motionlab/internal/course"
	"github.com/acmotion/motionlab/motion/field"
	"github.com/acmotion/motionlab/motion/sim"
	"github.com/acmotion/motionlab/web/internal/layout"
	"github.com/acmotion/motionlab/web/internal/workspace"
)

// Page is all that the page shows, apart from the tabs and the canvases.
type Page struct {
	Embedded   bool
	Presenting bool
	Header     Header
	Menu       Menu
	Scene      Scene
	Dock       Dock
	Card       Card
	Order      Order
	Messages   Messages
	Narrowing  Narrowing
	Marks      Marks
	Tracks     Tracks

	Roles    Roles
	HoldKey  HoldKey
	States   States
	Queue    Queue
	Velocity Velocity

	Comparing bool
	Side      Side
	IsPlayed  bool // the user has played this run, or asked to
	TallTab   bool
	HasTabs   bool // an embed has them only while one is needed
	Sizes     layout.Sizes
}

// Builder makes models from a workspace, which it only reads.
type Builder struct {
	work   *workspace.Workspace
	fields map[fieldKey]*field.Field // parsing a path is too slow to do in every frame

	pointField    plainField
	firstEstimate firstEstimate

	// The rest is the moment at the playhead.
	role     sim.Role
	frame    *sim.Frame // the whole frame, which paths start from
	ghost    *sim.Frame // the comparison's, or nil
	actor    *sim.Frame // the part about the actor that the panels show
	detail   sim.Detail
	held     sim.Controls
	settings sim.Settings
	failure  failure
}

// NewBuilder returns a builder for a workspace.
func NewBuilder(work *workspace.Workspace) *Builder {
	return &Builder{work: work, fields: map[fieldKey]*field.Field{}}
}

// Page is the page as it is now. The workspace must be in sync.
func (b *Builder) Page() Page {
	b.readPlayhead()
	order := b.order()
	return Page{
		Embedded:   b.work.Layout.Embedded(),
		Header:     b.header(),
		Menu:       b.menu(),
		Scene:      b.scene(),
		Dock:       b.dock(),
		Card:       b.card(order),
		Order:      order,
		Messages:   b.messages(),
		Narrowing:  b.narrowing(),
		Side:       b.side(),
		IsPlayed:   b.work.Layout.AskedToPlay(),
		Marks:      b.marks(),
		Presenting: b.work.Layout.Presenting(),
		HasTabs:    b.hasTabs(),
		Sizes:      b.work.Borders.Sizes(),
		Tracks:     b.tracks(),
		Roles:      b.roles(),
		HoldKey:    b.holdKey(),
		States:     b.states(),
		Queue:      b.queue(),
		Velocity:   b.velocity(),
		Comparing:  b.ghost != nil,
		TallTab:    b.work.Layout.TallTab(),
	}
}

func (b *Builder) readPlayhead() {
	world := b.work.Deck.World()
	b.role = b.work.Layout.Role()
	b.frame = world.Frame()
	b.actor = b.frame.Actor(b.role)
	b.detail = world.Detail(b.role)
	b.held = world.Held()
	b.settings = world.Settings()
	b.readFailure()

	b.ghost = nil
	if ghost := b.work.Comparison.Ghost(); ghost != nil {
		b.ghost = ghost.At(b.work.Deck.Tick()).Frame()
	}
}

// pointed reports whether the lesson's step is about a panel.
func (b *Builder) pointed(panel course.Panel) bool { return b.work.Lesson.Pointed() == panel }

// firstOf is the start of a list that may be too long to show.
func firstOf[T any](list []T, limit int) []T { return list[:min(len(list), limit)] }

// percent is a share from 0 to 1, as a meter shows it.
func percent(share float32) int { return int(100 * share) }

// errorText is empty for nil.
func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}
