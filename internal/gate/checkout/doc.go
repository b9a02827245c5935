// Package checkout copies a commit and the working tree into two folders in which nothing
// differs but the change. It writes nothing into the repository: no file, index, ref or worktree.
//
//	                 old/src/NAME            new/src/NAME
//	checkout.go      the commit
//	tree.go                                  the tracked and untracked files
//	generate.go      its own generated code  its own generated code
//	tree.go          what else git ignores   the same files
//	modules.go       its go.work and go.mod, led to its own modules
//	surroundings.go  one toolchain, and builds that do not take each other's code
//
// The working tree is copied too, because a benchmark can see where it runs: the length
// of the path, the file system, and the files that git ignores. It can also write there.
package checkout
