package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// Complete tells shells how to complete the value of some flags, which cmd must have.
func Complete(cmd *cobra.Command, how cobra.CompletionFunc, flags ...string) {
	for _, flag := range flags {
		if err := cmd.RegisterFlagCompletionFunc(flag, how); err != nil {
			panic(err)
		}
	}
}

// OneOf completes to one of the names.
func OneOf(names ...string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		others := func(name string) bool { return !strings.HasPrefix(name, typed) }
		return slices.DeleteFunc(slices.Clone(names), others), cobra.ShellCompDirectiveNoFileComp
	}
}

// ListOf completes the last of some names with commas between them.
func ListOf(names func() []string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		before := typed[:strings.LastIndex(typed, ",")+1]
		var lists []string
		for _, name := range names() {
			if !slices.Contains(strings.Split(before, ","), name) {
				lists = append(lists, before+name)
			}
		}
		return OneOf(lists...)(cmd, args, typed)
	}
}

// Folders completes to the name of a folder.
func Folders(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}
