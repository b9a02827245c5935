// Package render has no code of its own. The packages below it turn values into
// what people read, and know nothing of benchmarks.
//
//	human   a quantity as words: "1.5 µs", "48 KiB"
//	align   the columns of a table for a terminal
//	chart   a figure, as SVG, PNG or PDF
//	page    a document, as HTML, Markdown or terminal text
//	outdir  a set of files, into a folder that may be the user's too
//
// A caller describes a page or a chart once, as plain data, and each format is a
// function of that description. So the formats cannot disagree, and a test can
// look at the description without parsing any of them.
//
// Names come from other people's benchmark output. Every string in a page or a
// chart is therefore plain text, which each format escapes for itself: no caller
// writes markup, and no name can become a tag or a terminal's control sequence.
// Package align only pads, and leaves that to its caller.
package render
