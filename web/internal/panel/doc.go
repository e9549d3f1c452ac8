// Package panel draws the page with Vecty. Most parts are a function of a model, which view or display
// makes a component that is rendered again only when the model changes. A part reads nothing else, and
// changes the page's state only by calling the workspace. One with state of its own has its own type.
//
// These habits come from the way that Vecty works:
//
//   - Every component has a Copy that leaves out vecty.Core. Vecty's own copy
//     points at the render before it, and so would keep them all for ever.
//   - Vecty never releases the listeners of an element that it removes. So only an element
//     that lasts as long as the page has one, and it serves the controls that come and go inside it.
//   - Vecty reuses an element for any other with the same tag, and cannot unset a property.
//     So an element that may be reused gets its id, and the like, as attributes.
//   - Vecty puts an element that was nil after the last sibling that it rendered, and overlooks those that it skipped.
//     So an element that comes and goes must not directly follow a component.
//   - A keyed list of components makes Vecty panic, so only plain elements have keys.
package panel
