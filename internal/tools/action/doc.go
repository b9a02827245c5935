// Package action holds action.sh, the logic of the GitHub action in action.yml, and its tests.
// They run the steps of action.yml as a runner would, on repositories of their own and with
// stand-ins for the other actions. docs/ci.md is the manual.
package action
