TEXT ·spin(SB), 0, $0-8
	MOVQ n+0(FP), AX
	JMP  loop

loop:
	// Count down.
	DECQ AX
	JNZ  loop
	RET

TEXT ·other(SB), 0, $0
	RET
