package main

import (
	"archive/zip"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
)

// twoModels has two bricks that are one rigid body, and a third by itself.
const twoModels = `<LXFML versionMajor="5" versionMinor="0">
<Bricks>
<Brick refID="0" designID="3003"><Part refID="0" designID="3003" materials="21"><Bone refID="0" transformation="1,0,0,0,1,0,0,0,1,8,2,16"/></Part></Brick>
<Brick refID="1" designID="3003"><Part refID="1" designID="3003" materials="21"><Bone refID="1" transformation="1,0,0,0,1,0,0,0,1,8,2.96,16"/></Part></Brick>
<Brick refID="2" designID="3003"><Part refID="2" designID="3003" materials="23"><Bone refID="2" transformation="1,0,0,0,1,0,0,0,1,-4,0,4"/></Part></Brick>
</Bricks>
<RigidSystems>
<RigidSystem><Rigid refID="0" transformation="1,0,0,0,1,0,0,0,1,8,2,16" boneRefs="0,1"/></RigidSystem>
<RigidSystem><Rigid refID="1" transformation="1,0,0,0,1,0,0,0,1,-4,0,4" boneRefs="2"/></RigidSystem>
</RigidSystems>
</LXFML>
`

const twoModelsJSON = `{"bricks":3,"models":[{"bricks":2,"center":[8,2,16]},{"bricks":1,"center":[-4,0,4]}]}` + "\n"

func zipped(t *testing.T, document string) string {
	t.Helper()
	var file strings.Builder
	archive := zip.NewWriter(&file)
	entry, err := archive.Create("IMAGE100.LXFML")
	check(t, err)
	_, err = entry.Write([]byte(document))
	check(t, err)
	check(t, archive.Close())
	return file.String()
}

func TestModelSplitReports(t *testing.T) {
	inEmptyFolder(t)
	for _, text := range asSaved(t, twoModels) {
		equal(t, "JSON", piped(t, text, "model split --json -").prints(0), twoModelsJSON)
	}
	equal(t, "text", piped(t, twoModels, "model split -").prints(0),
		"3 bricks in 2 models\n    1: 2 bricks at 8, 2, 16\n    2: 1 brick at -4, 0, 4\n")
	equal(t, "an empty autosave", piped(t, string(sd0.Pack(nil)), "model split --json -").prints(0), `{"bricks":0,"models":[]}`+"\n")
}

func TestModelSplitWritesAFileForEachModel(t *testing.T) {
	for _, c := range []struct{ file, contents, written, start string }{
		{"yard.lxfml", twoModels, "lxfml", "<"},
		{"yard.lxf", zipped(t, twoModels), "lxfml", "<"},
		{"yard.sd0", string(sd0.Pack([]byte(twoModels))), "sd0", "sd0"},
	} {
		t.Run(c.file, func(t *testing.T) {
			inEmptyFolder(t)
			write(t, c.file, c.contents)
			equal(t, "JSON", brickyard(t, "model split --json --out new/parts "+c.file).prints(0), twoModelsJSON)
			t.Chdir("new/parts")
			names, err := filepath.Glob("*")
			check(t, err)
			equal(t, "files", names, []string{"yard-1." + c.written, "yard-2." + c.written})
			for i, name := range names {
				file, err := os.ReadFile(name)
				check(t, err)
				equal(t, "how "+name+" starts", string(file[:len(c.start)]), c.start)
				var report splitReport
				check(t, json.Unmarshal([]byte(brickyard(t, "model split --json "+name).prints(0)), &report))
				equal(t, name+", which is about its own origin", report.Models, []modelReport{{Bricks: 2 - i}})
			}
		})
	}
}

func TestWrittenModelsSortInOrder(t *testing.T) {
	inEmptyFolder(t)
	piped(t, string(lxfml.Towers(lxfml.TowerSpec{Bricks: 10, Models: 10})), "model split - --out .").prints(0)
	names, err := filepath.Glob("*")
	check(t, err)
	equal(t, "the first and the last", []string{names[0], names[len(names)-1]}, []string{"model-01.lxfml", "model-10.lxfml"})
}

func TestModelSplitMistakes(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "model split missing.lxf").complains(1, "missing.lxf")
	for name, contents := range map[string]string{
		"empty.lxfml": "", "cut.lxfml": twoModels[:300], "cut.lxf": zipped(t, twoModels)[:60], "cut.sd0": string(sd0.Pack([]byte(twoModels))[:60]),
	} {
		write(t, name, contents)
		brickyard(t, "model split --out parts "+name).complains(1, name, "damaged")
	}
	equal(t, "something was written", exists("parts"), false)

	write(t, "parts", "a file")
	piped(t, twoModels, "model split - --out parts").complains(1, "parts")
}
