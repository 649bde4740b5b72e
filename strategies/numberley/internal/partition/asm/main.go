// Command asm generates the vector routines of package partition. routines.go says once what
// they do, and x86.go and neon.go spell that for each instruction set. It is a module of its
// own, so that the product does not depend on avo. Run `make generate`. For the same reason
// the tests of the main module pass it by: run `go test -count=1` in this folder.
package main

import (
	"flag"
	"log"

	"github.com/mmcloughlin/avo/build"
)

func main() {
	arm := flag.String("arm64", "", "write the NEON routines to this `path`, with .s and .go added")
	flag.Parse()

	var n neon
	writeRoutines(&n)
	if err := n.save(*arm); err != nil {
		log.Fatal(err)
	}

	build.ConstraintExpr("!purego")
	writeRoutines(&x86{})
	writeRoutines(&x86{avx512: true})
	build.Generate()
}
