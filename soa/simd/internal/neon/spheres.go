package main

import "fmt"

// spheres is Spheres.cullGo for eight spheres at a time. A plane's normal takes one
// register, since a multiplication can pick a lane.
func spheres() {
	s, lo := fieldsOf("s", "Spheres"), param("lo").value()
	centers, radii, ids, visible := s("Center").axes(lo), s("Radius").column(lo, 2), s("ID").column(lo, 2), s("Visible").value()
	var normals, offsets [6]vec
	for i := range normals {
		normals[i] = vec{s("Planes").plus(i*vectorBytes).read("FMOVQ", "F", newVec(1)[0])}
		offsets[i] = dupLane(s4, 3).of(normals[i])
	}
	pack := newPacker(lo)

	countDown("loop", rowsFrom(lo), 8, func() {
		x, y, z := take(centers[0], 2), take(centers[1], 2), take(centers[2], 2)
		var least vec
		for i, normal := range normals {
			comment(fmt.Sprintf("The distance to plane %d.", i))
			distance := fadd.of(fmulLane(0).of(x, normal), fmulLane(1).of(y, normal))
			distance = fadd.of(fadd.of(distance, fmulLane(2).of(z, normal)), offsets[i])
			if least != nil {
				distance = fminnm.of(least, distance)
			}
			least = distance
		}
		comment("Drop the ids where the least distance < -radius.")
		pack.without(fcmgt.of(fneg.of(take(radii, 2)), least), func(appendTo func(*reg, vec)) {
			appendTo(visible, take(ids, 2))
		})
	})
	pack.returnEnd()
}
