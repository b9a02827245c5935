package main

import (
	endian "encoding/binary"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/arch/arm64/arm64asm"
)

func TestWordsAreTheInstructionsThatTheyClaim(t *testing.T) {
	assembly, err := os.ReadFile("../../kernels_arm64.s")
	if err != nil {
		t.Fatal(err)
	}
	words := regexp.MustCompile(`WORD \$0x(\w+) // ([^\r\n]+)`).FindAllStringSubmatch(string(assembly), -1)
	if all := strings.Count(string(assembly), "WORD"); all == 0 || len(words) != all {
		t.Fatalf("%d of %d words say what they are", len(words), all)
	}
	for _, match := range words {
		word, _ := strconv.ParseUint(match[1], 16, 32)
		decoded, err := arm64asm.Decode(endian.LittleEndian.AppendUint32(nil, uint32(word)))
		if got := arm64asm.GNUSyntax(decoded); err != nil || got != match[2] {
			t.Errorf("%s is %s (%v)", match[0], got, err)
		}
	}
}
