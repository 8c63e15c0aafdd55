// Package program tells the format and architecture of an executable.
package program

import (
	"context"
	"debug/elf"
	"debug/macho"
	"debug/pe"
	"errors"
	"fmt"
	"strings"

	"mcploupe/render/doc"
)

var readers = map[string]func(doc.Reader) ([]string, error){
	"application/x-elf": readELF, "application/x-executable": readELF, "application/x-sharedlib": readELF,
	"application/x-object": readELF, "application/x-coredump": readELF,
	"application/x-mach-binary":                     readMachO,
	"application/vnd.microsoft.portable-executable": readPE,
}

// Handles reports whether Open can read a MIME type.
func Handles(mime string) bool { return readers[mime] != nil }

// Open implements doc.Opener. The document has only facts, which go above the hex view.
func Open(ctx context.Context, source doc.Source, _ *doc.Env) (*doc.Document, error) {
	facts, err := doc.Read(ctx, source, readers[source.MIME])
	return &doc.Document{Facts: facts}, err
}

var elfRoles = map[elf.Type]string{
	elf.ET_EXEC: "executable", elf.ET_DYN: "shared library", elf.ET_REL: "object", elf.ET_CORE: "core dump",
}

func readELF(r doc.Reader) ([]string, error) {
	file, err := elf.NewFile(r)
	if err != nil {
		return nil, err
	}
	role := elfRoles[file.Type]
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_INTERP {
			role = "executable"
		}
	}
	machine := strings.ToLower(strings.TrimPrefix(file.Machine.String(), "EM_"))
	return []string{fmt.Sprintf("ELF %d-bit %s", 32*int(file.Class), role), machine}, nil
}

var machoRoles = map[macho.Type]string{
	macho.TypeExec: " executable", macho.TypeDylib: " library", macho.TypeObj: " object", macho.TypeBundle: " bundle",
}

func readMachO(r doc.Reader) ([]string, error) {
	cpu := func(c macho.Cpu) string { return strings.ToLower(strings.TrimPrefix(c.String(), "Cpu")) }
	fat, err := macho.NewFatFile(r)
	if err == nil {
		var names []string
		for _, arch := range fat.Arches {
			names = append(names, cpu(arch.Cpu))
		}
		return []string{"Mach-O universal", strings.Join(names, ", ")}, nil
	}
	if !errors.Is(err, macho.ErrNotFat) {
		return nil, err
	}
	file, err := macho.NewFile(r)
	if err != nil {
		return nil, err
	}
	role := machoRoles[file.Type]
	return []string{"Mach-O" + role, cpu(file.Cpu)}, nil
}

func readPE(r doc.Reader) ([]string, error) {
	file, err := pe.NewFile(r)
	if err != nil {
		return nil, err
	}
	format, role := "PE32", "executable"
	if _, is64 := file.OptionalHeader.(*pe.OptionalHeader64); is64 {
		format = "PE32+"
	}
	if file.Characteristics&pe.IMAGE_FILE_DLL != 0 {
		role = "DLL"
	}
	machine, known := map[uint16]string{
		pe.IMAGE_FILE_MACHINE_I386: "x86", pe.IMAGE_FILE_MACHINE_AMD64: "x86_64", pe.IMAGE_FILE_MACHINE_ARM64: "arm64",
		pe.IMAGE_FILE_MACHINE_ARMNT: "arm",
	}[file.Machine]
	if !known {
		machine = fmt.Sprintf("machine %#x", file.Machine)
	}
	return []string{format + " " + role, machine}, nil
}
