module lib.test/lib

go 1.26
