package machine

import (
	"encoding/binary"
	"math/bits"
)

// The records of Windows' GetLogicalProcessorInformationEx, in their 64-bit layout.
type (
	recordHeader struct{ Relation, Size uint32 }
	affinity     struct {
		Mask  uint64
		Group uint16
	}
	coreRecord struct {
		_, Class uint8 // higher on faster cores
		_        [22]byte
		Threads  affinity
	}
	cacheRecord struct {
		Level, Ways uint8
		Line        uint16
		Size, Kind  uint32
		_           [20]byte
		Threads     affinity
	}
)

const (
	relationCore, relationCache = 0, 2
	unifiedCache, dataCache     = 0, 2
	fullyAssociative            = 0xff
)

// parseTopology reads such records.
func parseTopology(data []byte) (p processor) {
	cores, caches := records[coreRecord](data, relationCore), records[cacheRecord](data, relationCache)
	var fastest coreRecord
	for i, core := range cores {
		if i == 0 || core.Class > fastest.Class {
			fastest = core
		}
	}
	for _, core := range cores {
		if core.Class < fastest.Class {
			p.slower += bits.OnesCount64(core.Threads.Mask)
		}
	}
	for _, c := range caches {
		if c.Ways == fullyAssociative {
			c.Ways = 0
		}
		if (c.Kind == unifiedCache || c.Kind == dataCache) && c.Threads.Group == fastest.Threads.Group && c.Threads.Mask&fastest.Threads.Mask != 0 {
			p.caches.set(int(c.Level), int(c.Size), int(c.Ways), int(c.Line))
		}
	}
	return p
}

// records returns the whole ones of a relation.
func records[Record any](data []byte, relation uint32) (all []Record) {
	for {
		var header recordHeader
		n, err := binary.Decode(data, binary.LittleEndian, &header)
		if err != nil || int(header.Size) < n || int(header.Size) > len(data) {
			return all
		}
		var r Record
		if _, err := binary.Decode(data[n:header.Size], binary.LittleEndian, &r); err == nil && header.Relation == relation {
			all = append(all, r)
		}
		data = data[header.Size:]
	}
}
