package lanes

import (
	"os"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/cpu"

	"kreski/lp/internal/strip/lanes/recipe"
)

// Few machines that run the tests have AVX-512, and qemu lacks it. So this reads the kernel's assembly and acts it out.
func TestTheAVX512AssemblyComputesTheSameBitsOnAnyProcessor(t *testing.T) {
	if !cpu.X86.HasAVX2 {
		t.Skip("its moves need AVX2")
	}
	source, err := os.ReadFile("vector_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	k := Kernel{Name: "emulated avx512", breadth: 2, gather: moveBy(gatherVectorBroad), scatter: moveBy(scatterVectorBroad)}
	for _, p := range recipe.All(k.breadth) {
		_, text, _ := strings.Cut(string(source), "\nTEXT ·"+p.Name+"Broad(SB)")
		head, text, _ := strings.Cut(text, "\nround:\n")
		body, _, _ := strings.Cut(text, "\tDECQ")
		k.programs = append(k.programs, emulate(t, instructions(head)[2:], instructions(body)))
	}
	compareWithPortable(t, k)
}

func instructions(text string) (all [][]string) {
	for line := range strings.Lines(text) {
		all = append(all, strings.Fields(strings.ReplaceAll(line, ",", "")))
	}
	return all
}

func emulate(t *testing.T, head, body [][]string) func(*arrays, int) {
	return func(at *arrays, count int) {
		p := processor{bases: map[string]base{}, registers: map[string]*[2]vector{}}
		for array, in := range head[:len(at)] {
			p.bases[in[2]] = base{start: at[array]}
		}
		for range count {
			for _, in := range body {
				if !p.do(in[0], in[1:]) {
					t.Fatalf("unknown instruction %q", in)
				}
			}
		}
	}
}

// A base is a general register. It may end up outside its array, which a pointer may not.
type base struct {
	start *int16
	bytes int
}

type processor struct {
	bases     map[string]base
	registers map[string]*[2]vector
}

func (p processor) address(operand string) base {
	offset, register, _ := strings.Cut(strings.TrimSuffix(operand, ")"), "(")
	bytes, _ := strconv.Atoi(offset) // 0 is left out
	return base{p.bases[register].start, p.bases[register].bytes + bytes}
}

func (p processor) place(operand string) *[2]vector {
	if strings.HasSuffix(operand, ")") {
		at := p.address(operand)
		return (*[2]vector)(unsafe.Add(unsafe.Pointer(at.start), at.bytes))
	}
	if p.registers[operand] == nil {
		p.registers[operand] = new([2]vector)
	}
	return p.registers[operand]
}

var laneByLane = map[string]recipe.Op{
	"VPADDW": recipe.Add, "VPSUBW": recipe.Sub, "VPADDSW": recipe.AddSat, "VPSUBSW": recipe.SubSat,
	"VPMAXSW": recipe.Max, "VPMINSW": recipe.Min, "VPMINUW": recipe.MinUnsigned,
	"VPMULLW": recipe.MulLow, "VPMULHUW": recipe.MulHigh, "VPMULHRSW": recipe.MulRound, "VPMADDWD": recipe.MulPairs,
	"VPANDD": recipe.And, "VPANDND": recipe.AndNot, "VPSHUFB": recipe.Shuffle, "VPSRAW": recipe.Whole,
	"VPADDD": recipe.AddWide, "VPMAXSD": recipe.MaxWide, "VPCMPGTD": recipe.GreaterWide,
}

// do takes operands in Go's order, with the result last. It reports whether it knows the instruction.
func (p processor) do(name string, operands []string) bool {
	var result [2]vector
	switch op, known := laneByLane[name]; {
	case known:
		for k := range result {
			compute(op, &result[k], &p.place(operands[1])[k], &p.place(operands[0])[k])
		}
	case name == "VMOVDQU64" || name == "VPMOVM2D":
		result = *p.place(operands[0])
	case name == "VPMOVSXWD":
		for lane, v := range p.place(operands[0])[0] {
			wides(result[:])[lane] = int32(v)
		}
	case name == "VSHUFI64X2":
		const quarter = len(wide{}) / 2
		picks, _ := strconv.ParseInt(operands[0][1:], 0, 0)
		for q := range 4 {
			from := wides(p.place(operands[2-q/2])[:])[int(picks>>(2*q)&3)*quarter:]
			copy(wides(result[:])[q*quarter:], from[:quarter])
		}
	case name == "LEAQ":
		p.bases[operands[1]] = p.address(operands[0])
		return true
	case name == "XCHGQ":
		p.bases[operands[0]], p.bases[operands[1]] = p.bases[operands[1]], p.bases[operands[0]]
		return true
	default:
		return false
	}
	*p.place(operands[len(operands)-1]) = result
	return true
}
