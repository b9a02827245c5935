// Package structs is the source of the struct types that the simulator knows only
// by name. It finds a type's declaration, and writes that of another layout, with
// the comments and tags of the fields.
//
//	Load ──> Index ── Find ──> Declaration ── Reordered, Split, Columns ──> Go to paste
//
// Nothing here is type-checked, so a look-up costs no more than parsing one package.
// Package reorder changes a whole module, and needs the types for that.
package structs
