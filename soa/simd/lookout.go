package simd

// A Lookout is the columns and the constants of the sensing kernel of arena. Every
// coordinate must be finite, and every id below 2^31. The factors of a push, which
// are at most Unit*SpaceSq and Unit*sqrt(SpaceSq), must be below 2^15.
type Lookout struct {
	X, Y     []float32
	ID, Team []uint32

	SightSq float32 // an enemy is seen if its squared distance is below this
	SpaceSq float32 // and anyone pushes if it is below this
	Unit    float32 // each factor of a push is multiplied by it, and cut to a whole number
}

// Watchers is how many rows a survey is for: one in each lane of a vector.
const Watchers = 8

// A Run is the rows from Lo to Hi-1.
type Run struct{ Lo, Hi uint32 }

// Sightings is what each watcher of a survey has found.
type Sightings struct {
	// The nearest in sight that is of another team, with a tie going to the lowest id.
	// If there is none, the way is zero and the distance is SightSq.
	WayX, WayY, DistanceSq [Watchers]float32
	PushX, PushY           [Watchers]int32
}

// Survey has the watchers in the rows from first on look at every row of the runs.
// It is fastest if nearly all who push are in the middle one. It panics if a column
// lacks a row.
func (l *Lookout) Survey(first int, runs *[3]Run, found *Sightings) {
	if !useVectors {
		l.surveyGo(first, runs, found)
		return
	}
	end := max(first+Watchers, int(max(runs[0].Hi, runs[1].Hi, runs[2].Hi)))
	_, _, _, _, _ = l.X[first], l.X[end-1], l.Y[end-1], l.ID[end-1], l.Team[end-1]
	lookoutVector(l, first, runs, found)
}

func (l *Lookout) surveyGo(first int, runs *[3]Run, found *Sightings) {
	*found = Sightings{}
	for w := range Watchers {
		x, y, team := l.X[first+w], l.Y[first+w], l.Team[first+w]
		least, nearest := l.SightSq, uint32(0)
		for _, run := range runs {
			for row := run.Lo; row < run.Hi; row++ {
				dx, dy := l.X[row]-x, l.Y[row]-y
				d := float32(dx*dx) + float32(dy*dy)
				if d < l.SpaceSq {
					force := int32((l.SpaceSq - d) * l.Unit)
					found.PushX[w] -= force * int32(dx*l.Unit)
					found.PushY[w] -= force * int32(dy*l.Unit)
				}
				if d <= least && l.Team[row] != team && (d < least || l.ID[row] < nearest) {
					least, nearest, found.WayX[w], found.WayY[w] = d, l.ID[row], dx, dy
				}
			}
		}
		found.DistanceSq[w] = least
	}
}
