// Package embedded passes the module's files from the root package, which alone
// can embed them, to package suitesource, so that the root exports nothing.
package embedded

import "embed"

// Files is set when the root package is initialized.
var Files embed.FS
