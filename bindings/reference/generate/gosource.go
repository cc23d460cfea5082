package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
)

// goSource is what reflection cannot tell about a package.
type goSource struct {
	docs      map[string]string   // by "Type" and by "Type.Field"
	constants map[string][]string // the literals of each type's constants
}

func readPackage(dir string) (*goSource, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	source := &goSource{docs: map[string]string{}, constants: map[string][]string{}}
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, entry.Name()), nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		for _, declaration := range file.Decls {
			if group, ok := declaration.(*ast.GenDecl); ok {
				source.add(group)
			}
		}
	}
	return source, nil
}

func (s *goSource) add(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			s.addType(spec, group.Doc)
		case *ast.ValueSpec:
			kind, isNamed := spec.Type.(*ast.Ident)
			for _, value := range spec.Values {
				if literal, ok := value.(*ast.BasicLit); ok && isNamed && group.Tok == token.CONST {
					s.constants[kind.Name] = append(s.constants[kind.Name], literal.Value)
				}
			}
		}
	}
}

func (s *goSource) addType(spec *ast.TypeSpec, doc *ast.CommentGroup) {
	if spec.Doc != nil {
		doc = spec.Doc
	}
	s.docs[spec.Name.Name] = sentences(doc.Text())
	if record, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range record.Fields.List {
			for _, name := range field.Names {
				s.docs[spec.Name.Name+"."+name.Name] = sentences(field.Doc.Text(), field.Comment.Text())
			}
		}
	}
}
