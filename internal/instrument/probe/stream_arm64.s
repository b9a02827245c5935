//go:build !purego

#include "textflag.h"

// These move a pair of registers, 32 bytes, at R6.
#define READ(offset) FLDPQ offset(R6), (F1, F2)

#define UPDATE(offset) \
	READ(offset);              \
	VSUB  V0.D2, V1.D2, V1.D2; \
	VSUB  V0.D2, V2.D2, V2.D2; \
	FSTPQ (F1, F2), offset(R6)

// These are what each pattern does to one column before it turns to the next.
#define BLOCK(MOVE) MOVE(0); MOVE(32); MOVE(64); MOVE(96); MOVE(128); MOVE(160); MOVE(192); MOVE(224)

#define WOVEN(MOVE) \
	PRFM 4096(R6), PLDL1KEEP; \
	PRFM 4160(R6), PLDL1KEEP; \
	PRFM 4224(R6), PLDL1KEEP; \
	PRFM 4288(R6), PLDL1KEEP; \
	BLOCK(MOVE)

#define LINE(MOVE) PRFM 256(R6), PLDL1KEEP; MOVE(0); MOVE(32)

// PASS has the arguments in R0 to R5, and -1 in every lane of V0.
#define PASS(PATTERN) \
	VMOVI $255, V0.B16;    \
block:                     \
	MOVD  R0, R6;          \
	MOVD  R2, R7;          \
	CBZ   R7, readDone;    \
readColumn:                \
	PATTERN(READ);         \
	ADD   R4, R6;          \
	SUBS  $1, R7;          \
	BNE   readColumn;      \
readDone:                  \
	MOVD  R3, R7;          \
	CBZ   R7, updatedDone; \
updatedColumn:             \
	PATTERN(UPDATE);       \
	ADD   R4, R6;          \
	SUBS  $1, R7;          \
	BNE   updatedColumn;   \
updatedDone:               \
	ADD   R5, R0;          \
	SUBS  $1, R1;          \
	BNE   block

// func passBlocks(words *uint64, blocks, read, updated, columnStep, blockStep int)
TEXT ·passBlocks(SB), NOSPLIT, $0-48
	MOVD words+0(FP), R0
	MOVD blocks+8(FP), R1
	MOVD read+16(FP), R2
	MOVD updated+24(FP), R3
	MOVD columnStep+32(FP), R4
	MOVD blockStep+40(FP), R5
	PASS(BLOCK)
	RET

// func passWoven(words *uint64, blocks, read, updated, columnStep, blockStep int)
TEXT ·passWoven(SB), NOSPLIT, $0-48
	MOVD words+0(FP), R0
	MOVD blocks+8(FP), R1
	MOVD read+16(FP), R2
	MOVD updated+24(FP), R3
	MOVD columnStep+32(FP), R4
	MOVD blockStep+40(FP), R5
	PASS(WOVEN)
	RET

// func passLines(words *uint64, blocks, read, updated, columnStep, blockStep int)
TEXT ·passLines(SB), NOSPLIT, $0-48
	MOVD words+0(FP), R0
	MOVD blocks+8(FP), R1
	MOVD read+16(FP), R2
	MOVD updated+24(FP), R3
	MOVD columnStep+32(FP), R4
	MOVD blockStep+40(FP), R5
	PASS(LINE)
	RET
