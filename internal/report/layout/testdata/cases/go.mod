module cases.test/cases

go 1.26
