package main

import "math"

// repel is repelGo for eight points at a time.
func repel() {
	strength, softening := param("strength").splat(), param("softening").splat()
	sumX, sumY := twice(s4, 0), twice(s4, 0)
	forOffsets(func(dx, dy, distance2 vec) {
		weight := fdiv.of(strength, fadd.of(distance2, softening))
		add(s4).into(sumX, sumX, fcvtzs.of(fmul.of(dx, weight)))
		add(s4).into(sumY, sumY, fcvtzs.of(fmul.of(dy, weight)))
	})
	returnLane(addv.of(add(s4).across(sumX)), "sumX")
	returnLane(addv.of(add(s4).across(sumY)), "sumY")
}

// nearest is nearestGo for eight points at a time. Each lane keeps its own best.
// An id that is out of the running becomes all ones, which loses every minimum.
// Squares are not negative, so their bits compare as they do.
func nearest() {
	ids := param("ids").value()
	least, best := twice(s4, int(math.Float32bits(math.MaxFloat32))), twice(s4, -1)
	forOffsets(func(_, _, distance2 vec) {
		nearer, farther := cmhi(s4).of(least, distance2), cmhi(s4).of(distance2, least)
		umin(s4).into(least, least, distance2)
		umin(s4).into(best, orr.of(best, nearer), orr.of(take(ids, 2), farther))
	})
	overall := uminv.of(umin(s4).across(least))
	best = orr.of(best, cmhi(s4).of(least, dupLane(s4, 0).of(overall)))
	returnLane(uminv.of(umin(s4).across(best)), "id")
	returnLane(overall, "distance2")
}

func returnLane(v vec, result string) { emit("FMOVS F%d, %s", v[0], param(result).address) }

// forOffsets gives body the offsets from eight points to (atX, atY), and their
// squared lengths.
func forOffsets(body func(dx, dy, distance2 vec)) {
	atX, atY, x, y := param("atX").splat(), param("atY").splat(), param("x").value(), param("y").value()
	countDown("loop", param("hi").value(), 8, func() {
		dx, dy := fsub.of(atX, take(x, 2)), fsub.of(atY, take(y, 2))
		body(dx, dy, fadd.of(fmul.of(dx, dx), fmul.of(dy, dy)))
	})
}
