package soa

// scene, with boxes and vectors on every core. The clusters below the top are dealt out in
// turn, so that each core gets its share of the small part of the map that is in view.
//
//	clusters  [top][top][ core 0 ][ core 1 ][ core 0 ][top][ core 1 ] ...
//
// A tick uses the bytes of soa-boxes. The moves and the top stay on one core, and the
// top needs no boxes. The hot loops are in scene_boxes.go and scene_boxes_simd.go.

import (
	"slices"

	"example.com/dodbench/internal/forms/culling"
	"example.com/dodbench/internal/pool"
	"example.com/dodbench/scenarios"
)

const (
	boxedNodesPerWorker = 16384 // the least work that repays handing it to another core
	clustersPerWorker   = 8     // at least; enough to share the nodes about evenly
)

// A clusterShare is one core's clusters, and what it has found in them.
type clusterShare struct {
	clusters []int
	found    sighting
	_        [128]byte // keeps two sightings off one cache line
}

type parallelBoxedScene struct {
	*boxedVectorScene
	workers *pool.Pool
	largest int            // the most rows in a cluster that is dealt out
	top     []edgeSpan     // the rows above those
	shares  []clusterShare // none if the scene is too small to share

	updateJob, cullJob func(part int)
}

// NewSceneBoxesParallel returns the form soa-boxes-simd-par of scene. It has a Close method.
func NewSceneBoxesParallel(in *scenarios.Scene) scenarios.Form[[]scenarios.SceneNode] {
	s := &parallelBoxedScene{boxedVectorScene: newBoxedVectorScene(in), workers: pool.New(0)}
	s.updateJob, s.cullJob = s.updateShare, s.cullShare
	if parts := s.workers.Parts(in.N, boxedNodesPerWorker); parts > 1 {
		s.deal(parts)
	}
	return s
}

func (s *parallelBoxedScene) deal(parts int) {
	s.largest, s.shares = len(s.id)/(parts*clustersPerWorker), make([]clusterShare, parts)
	for i, dealt := 0, 0; i < len(s.clusters); {
		if c := s.clusters[i]; c.rows() > s.largest {
			s.top = append(s.top, edgeSpan{rowSpan{c.lo, c.lo + 1}, culling.AllPlanes})
			i++
		} else {
			share := &s.shares[dealt%parts]
			share.clusters = append(share.clusters, i)
			i, dealt = int(c.next), dealt+1
		}
	}
	for part := range s.shares {
		// Twice an even share, so that a list all but never grows.
		s.shares[part].found = sighting{
			visible: make([]uint32, 0, 2*len(s.id)/parts), edge: make([]edgeSpan, 0, 2*len(s.clusters)/parts),
		}
	}
}

func (s *parallelBoxedScene) Tick() {
	s.moveAndList()
	s.updateByShares()
	s.cullByShares()
}

func (s *parallelBoxedScene) Stages() []scenarios.Stage {
	return sceneStages(s.moveAndList, s.updateByShares, s.cullByShares)
}

func (s *parallelBoxedScene) updateByShares() {
	movesTop := func(span rowSpan) bool { return span.rows() > s.largest }
	if s.shares == nil || slices.ContainsFunc(s.moved, movesTop) {
		s.updateVectorsAndRefit()
		return
	}
	s.workers.Run(len(s.shares), s.updateJob)
}

func (s *parallelBoxedScene) updateShare(part int) {
	moved := s.moved
	for _, i := range s.shares[part].clusters {
		c := &s.clusters[i]
		moved = spansFrom(moved, c.lo)
		for _, span := range moved {
			if span.lo >= c.hi {
				break
			}
			s.vectors.hierarchy.Compose(span.lo, span.hi)
		}
		s.refit(i, int(c.next), moved)
	}
}

func (s *parallelBoxedScene) cullByShares() {
	if s.shares == nil {
		s.cullVectorsByBoxes()
		return
	}
	s.vectors.spheres.Planes = *s.nextView()
	s.workers.Run(len(s.shares), s.cullJob)
	all := sighting{visible: s.visible[:0], edge: s.top}
	s.cullEdge(&all)
	for part := range s.shares {
		all.visible = append(all.visible, s.shares[part].found.visible...)
	}
	s.visible = all.visible
}

func (s *parallelBoxedScene) cullShare(part int) {
	share := &s.shares[part]
	share.found.begin((*scenarios.SceneFrustum)(&s.vectors.spheres.Planes))
	for _, i := range share.clusters {
		s.descend(&share.found, i, int(s.clusters[i].next), culling.AllPlanes)
	}
	s.cullEdge(&share.found)
}

func (s *parallelBoxedScene) Close() { s.workers.Close() }
