module seen.test/seen

go 1.26

require lib.test/lib v0.0.0

replace lib.test/lib => ./lib
