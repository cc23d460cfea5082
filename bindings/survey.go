package bindings

import (
	"fmt"
	"slices"

	"brickyard/bindings/lua51"
)

// survey is what can be told of a script set by reading it, before any of it runs.
type survey struct {
	// reached is the files that load, and all that they name in a require, even inside a handler.
	reached []string
	// posts is where each name is first posted.
	posts map[string]string
	// postsByVariable says that some post's name is not written out, so that posts may lack it.
	postsByVariable bool
}

func isBuiltInScript(name string) bool {
	_, builtIn := BuiltIn()[name]
	return builtIn && name != defaultsFile
}

func (s *Set) survey() (survey, error) {
	found := survey{posts: map[string]string{}}
	found.reached = slices.DeleteFunc(s.files.Names(), func(name string) bool { return !isBuiltInScript(name) && !isMod(name) })
	for i := 0; i < len(found.reached); i++ {
		chunk, err := s.chunk(found.reached[i])
		if err != nil {
			return survey{}, err
		}
		for _, global := range chunk.Globals() {
			found.note(s.files, chunk, global)
		}
	}
	return found, nil
}

func (s *survey) note(files Files, chunk *lua51.Chunk, global lua51.Global) {
	switch module, post := ModulePath(global.Literals[0]), global.Literals[1]; {
	case global.Name == "require":
		if _, exists := files[module]; exists && module != rulesFile && !slices.Contains(s.reached, module) {
			s.reached = append(s.reached, module)
		}
	case global.Name == "post" && post == "":
		s.postsByVariable = true
	case global.Name == "post" && s.posts[post] == "":
		s.posts[post] = fmt.Sprintf("%s:%d", chunk.Name(), global.Line)
	}
}
