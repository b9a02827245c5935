package actor

import (
	"fmt"
	"reflect"
)

// Accept makes handle the system's answer to commands of type C, which come from [Send].
func Accept[C any](self *Self, handle func(command C, out *Outbox)) {
	a := self.inWorld()
	listen(a, &a.commands, handle)
}

// Send puts a command in the named system's mailbox, for the start of the next
// tick. Any goroutine may call it, and it never waits. It fails if the system does
// not accept exactly the type C, if the world has stopped, or with [ErrFull].
func Send[C any](w *World, system string, command C) error {
	a := w.byName[system]
	if a == nil {
		return fmt.Errorf("actor: there is no system named %q", system)
	}
	if !has[C](a.commands) {
		return fmt.Errorf("actor: system %q accepts no command of type %v", system, reflect.TypeFor[C]())
	}
	return post(a.mailbox, command)
}

// Subscribe has handle called for every event of type E that any system
// publishes, this one included.
func Subscribe[E any](self *Self, handle func(event E, out *Outbox)) {
	a := self.inWorld()
	listen(a, &a.events, handle)
}

// Publish sends an event to the systems that subscribe to exactly the type E, if
// there are any. They get copies, so whatever it points to must not change.
func Publish[E any](out *Outbox, event E) { put(&out.events.filling, event) }

// A handler is a [handlerOf] any type.
type handler interface {
	takes(column) bool
	handle(run, *Outbox)
}

type handlerOf[T any] func(T, *Outbox)

func (handlerOf[T]) takes(c column) bool {
	_, ok := c.(*columnOf[T])
	return ok
}

func (h handlerOf[T]) handle(r run, out *Outbox) {
	for _, message := range r.column.(*columnOf[T]).values[r.from:r.to] {
		h(message, out)
	}
}

// handlers has at most one handler for a type. It is short, so it is searched.
type handlers []handler

func listen[T any](a *actor, list *handlers, handle func(T, *Outbox)) {
	switch {
	case a.started:
		panic(errLate)
	case handle == nil:
		panic(fmt.Errorf("actor: the handler of %v is nil", reflect.TypeFor[T]()))
	case has[T](*list):
		panic(fmt.Errorf("actor: there are two handlers of %v", reflect.TypeFor[T]()))
	}
	*list = append(*list, handlerOf[T](handle))
}

func has[T any](list handlers) bool { return list.of((*columnOf[T])(nil)) != nil }

func (list handlers) of(c column) handler {
	for _, h := range list {
		if h.takes(c) {
			return h
		}
	}
	return nil
}

// count returns how many of b's messages have a handler.
func (list handlers) count(b *bag) (n int) {
	for _, c := range b.columns {
		if list.of(c) != nil {
			n += c.len()
		}
	}
	return n
}

// read handles those of b's messages that have a handler, in order.
func (list handlers) read(b *bag, out *Outbox) {
	for _, r := range b.runs {
		if h := list.of(r.column); h != nil {
			h.handle(r, out)
		}
	}
}
