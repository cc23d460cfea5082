package lxfml_test

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
)

var sample = string(lxfml.Towers(lxfml.TowerSpec{Bricks: 4, Models: 2, Grouped: true, Origin: [3]float32{8, 455, -8}}))

func inUTF16(text string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

// zipped takes names and contents in turn.
func zipped(entries ...string) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for ; len(entries) > 0; entries = entries[2:] {
		entry, _ := archive.Create(entries[0])
		_, _ = entry.Write([]byte(entries[1]))
	}
	_ = archive.Close()
	return out.String()
}

func deflated(text []byte) string {
	var out bytes.Buffer
	w, _ := zlib.NewWriterLevel(&out, zlib.BestSpeed)
	_, _ = w.Write(text)
	_ = w.Close()
	return out.String()
}

func openAndSplit(file string) (*lxfml.Build, lxfml.Container, error) {
	text, container, err := lxfml.Open([]byte(file))
	if err != nil {
		return nil, container, err
	}
	build, err := lxfml.Split(text)
	return build, container, err
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	swap := func(old, with string) string { return strings.ReplaceAll(sample, old, with) }
	rewrite := func(pattern, with string) string { return regexp.MustCompile(pattern).ReplaceAllString(sample, with) }
	want := split(t, sample)
	for container, files := range map[lxfml.Container]map[string]string{
		lxfml.Plain: {
			"byte order mark":         "\uFEFF" + sample,
			"UTF-16LE":                inUTF16("\uFEFF"+sample, binary.LittleEndian),
			"UTF-16BE":                inUTF16("\uFEFF"+sample, binary.BigEndian),
			"UTF-16LE without a mark": inUTF16(sample, binary.LittleEndian),
			"UTF-16BE without a mark": inUTF16(sample, binary.BigEndian),
			"LF":                      swap("\r\n", "\n"),
			"CR":                      swap("\r\n", "\r"),
			"one line":                rewrite(`\r\n *`, ""),
			"tabs":                    swap(" ", "\t"),
			"blank lines around":      "\n\n" + sample + "\n \n",
			"a closing NUL":           sample + "\x00",
			"no declaration":          rewrite(`<\?xml.*\r\n`, ""),
			"comments":                swap("<Brick ", "<!-- > "+row(9)+" --><Brick ") + "<!-- end -->",
			"CDATA":                   swap("<Bricks>", "<Bricks><![CDATA[ ]] > "+row(9)+"]]>"),
			"processing instructions": swap("<Part ", "<?note > <Part ?><Part "),
			"a plain DOCTYPE":         swap("<LXFML", `<!DOCTYPE LXFML SYSTEM "lxfml.dtd"><LXFML`),
			"single quotes":           swap(`"`, "'"),
			"other attribute order":   rewrite(`(refID="\d+") (\w+="[^"]*")`, "$2 $1"),
			"spaces in tags":          strings.NewReplacer(`="`, "\n= \"", `">`, `" >`, "</Part>", "</Part\n>").Replace(sample),
			"spaces in number lists":  swap(",", " ,\r\n\t"),
			"character references":    swap(",", "&#44;"),
			"empty-element bones":     rewrite(`>\s*</Bone>`, "/>"),
			"& and > in a name":       swap("<LXFML ", `<LXFML name="Tom & Jerry's R&D > all" `),
			"Latin-1 in a name":       swap("<LXFML ", "<LXFML name=\"K\xf8ge\" "),
		},
		lxfml.LXF: {
			"upper-case entry": zipped("IMAGE100.PNG", "picture", "IMAGE100.LXFML", sample),
			"zipped on a Mac":  zipped("__MACOSX/._a.lxfml", "metadata", "a.lxfml", sample),
		},
		lxfml.SD0:  {"sd0": string(sd0.Pack([]byte(sample)))},
		lxfml.Zlib: {"bare zlib": deflated([]byte(sample))},
	} {
		for name, file := range files {
			got, gotContainer, err := openAndSplit(file)
			if err != nil || file == sample || gotContainer != container || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: read as %s, error %v, same build %v", name, gotContainer, err, reflect.DeepEqual(got, want))
			}
		}
	}
}

func checkRefused(t *testing.T, kind error, cause, file string) {
	t.Helper()
	if build, _, err := openAndSplit(file); build != nil || !errors.Is(err, kind) || !strings.Contains(err.Error(), cause) {
		t.Errorf("want %v: %s; got %v", kind, cause, err)
	}
}

func TestDamagedFilesNameTheCause(t *testing.T) {
	at := func(position string) string { return document(brickOf(0, bone(0, position)), "", "") }
	for cause, file := range map[string]string{
		"the file is empty":                      "",
		"the document is empty":                  string(sd0.Pack(nil)),
		"not an LXFML, LXF, sd0 or zlib file":    "\x89PNG\r\n",
		"chunk 1 is cut off":                     string(sd0.Pack([]byte(sample))[:50]),
		"the zlib stream is unreadable":          deflated([]byte(sample))[:50],
		"archive is cut off":                     zipped("a.lxfml", sample)[:50],
		"holds no .lxfml":                        zipped("a.txt", sample),
		"line 1: the document is <html>":         "<html></html>",
		"line 3: </A> stands where <B>":          "<LXFML>\r<A>\r<B></A></B></LXFML>",
		"line 2: the document is cut off":        "<LXFML>\r\n<Bricks>",
		"</LXFML> closes nothing":                "<LXFML/></LXFML>",
		"<LXFML> follows the end":                sample + sample,
		"text stands outside":                    sample + "more",
		"has a twice":                            `<LXFML a="1" a="2"/>`,
		"where a quotation mark should":          `<LXFML a=1/>`,
		"where '=' should":                       `<LXFML a/>`,
		"where '>' should":                       `<LXFML a="1"b="2"/>`,
		"where an element's name should":         `<LXFML>< A/></LXFML>`,
		"lacks its closing quotation mark":       `<LXFML a="1><A b="2"/></LXFML>`,
		"inside a comment":                       `<LXFML><!--></LXFML>`,
		"DOCTYPE with definitions":               `<!DOCTYPE LXFML [<!ENTITY a "1">]><LXFML/>`,
		"line 4: a brick has no bone":            document(row(0)+brickOf(1, "\n\n"), "", ""),
		"line 3: a bone's transformation has 11": at("0,0"),
		"has more than 12 numbers":               at("0,0,0,0"),
		"has 0 numbers":                          document(brickOf(0, "<Bone/>"), "", ""),
		`holds "NaN"`:                            at("0,NaN,0"),
		`holds "-Inf"`:                           at("0,-Inf,0"),
		`holds "1e39"`:                           at("0,1e39,0"),
		`holds "-0x1p2"`:                         at("0,-0x1p2,0"),
		`holds "1_0"`:                            at("0,1_0,0"),
		`holds "&a;"`:                            at("0,&a;,0"),
		`holds ""`:                               at("0,,0"),
		"model 1 reaches too far":                document(brickOf(0, bone(0, "0,3e38,0")+bone(1, "0,-3e38,0")), "", ""),
		`designID "4294970299"`:                  strings.ReplaceAll(sample, "3003", "4294970299"),
		"a part has no designID":                 strings.ReplaceAll(sample, "designID", "design"),
		`materials "red"`:                        strings.Replace(at("0,0,0"), `"21"`, `"red"`, 1),
		`line 2: angle "nan"`:                    strings.Replace(olderLayout, `"90"`, `"nan"`, 1),
		"<Part> lies too far out":                `<LXFML><Scene><Model><Group tx="3e38"><Part designID="1" tx="3e38"/></Group></Model></Scene></LXFML>`,
	} {
		checkRefused(t, lxfml.ErrDamaged, cause, file)
	}
}

func TestADocumentCutAnywhereIsDamaged(t *testing.T) {
	for length := range len(strings.TrimSpace(sample)) {
		if _, err := lxfml.Split([]byte(sample[:length])); !errors.Is(err, lxfml.ErrDamaged) {
			t.Fatalf("cut after %d bytes: %v", length, err)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string {
		const aroundGroups = 3
		return document(row(0), "", strings.Repeat(`<Group partRefs="0">`, depth-aroundGroups)+strings.Repeat("</Group>", depth-aroundGroups))
	}
	checkSplitsIntoItself(t, split(t, nested(lxfml.MaxDepth)).Models[0])
	checkRefused(t, lxfml.ErrTooLarge, "nest more than 128 deep", nested(lxfml.MaxDepth+1))

	attributes := ""
	for i := range 33 {
		attributes += fmt.Sprintf(` a%d=""`, i)
	}
	checkRefused(t, lxfml.ErrTooLarge, "more than 32 attributes", "<LXFML"+attributes+"/>")
	checkRefused(t, lxfml.ErrTooLarge, "references", document(row(0), system(strings.Repeat("0,", 4_000_001)), ""))
	checkRefused(t, lxfml.ErrTooLarge, "joints and groups", document("", strings.Repeat("<RigidSystem/>", 1_000_001), ""))

	smallest := `<Brick><Part designID="1"><Bone transformation="0,0,0,0,0,0,0,0,0,0,0,0"/></Part></Brick>` + "\n"
	checkRefused(t, lxfml.ErrTooLarge, "line 200003: more than 200000 bricks", document(strings.Repeat(smallest, lxfml.MaxBricks+1), "", ""))
	checkRefused(t, lxfml.ErrTooLarge, "more than 200000 bricks", "<LXFML><Scene><Model>"+strings.Repeat(`<Part designID="1"/>`, lxfml.MaxBricks+1))
}

func TestNoContainerHoldsMoreThanMaxBytes(t *testing.T) {
	tooMuch := make([]byte, lxfml.MaxBytes+1)
	chunk := sd0.Pack(tooMuch[:sd0.ChunkSize])
	header := len(sd0.Pack(nil))
	checkRefused(t, lxfml.ErrTooLarge, "64 MiB", string(chunk)+strings.Repeat(string(chunk[header:]), lxfml.MaxBytes/sd0.ChunkSize))
	checkRefused(t, lxfml.ErrTooLarge, "64 MiB", deflated(tooMuch))

	claiming := func(size int) string {
		archive := []byte(zipped("a.lxfml", sample))
		const sizeInDirectory = 24
		binary.LittleEndian.PutUint32(archive[bytes.LastIndex(archive, []byte("PK\x01\x02"))+sizeInDirectory:], uint32(size))
		return string(archive)
	}
	checkRefused(t, lxfml.ErrTooLarge, "64 MiB", claiming(lxfml.MaxBytes+1))
	checkRefused(t, lxfml.ErrDamaged, "archive is unreadable", claiming(10))

	_, _, openErr := lxfml.Open(tooMuch)
	_, splitErr := lxfml.Split(tooMuch)
	if !errors.Is(openErr, lxfml.ErrTooLarge) || !errors.Is(splitErr, lxfml.ErrTooLarge) {
		t.Errorf("Open: %v; Split: %v", openErr, splitErr)
	}
}

func FuzzSplit(f *testing.F) {
	for _, seed := range []string{
		sample, version9, olderLayout, tangle(rand.New(rand.NewPCG(1, 0))), inUTF16(version9, binary.BigEndian),
		zipped("a.lxfml", version9), "<!DOCTYPE a><?b?><LXFML c='&#49;'><!--d--><![CDATA[e]]></LXFML>",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, file string) {
		build, container, err := openAndSplit(file)
		if err != nil {
			if !errors.Is(err, lxfml.ErrDamaged) && !errors.Is(err, lxfml.ErrTooLarge) {
				t.Fatalf("an error of no kind: %v", err)
			}
			return
		}
		bricks, output := 0, 0
		for _, model := range build.Models {
			bricks += len(decode(t, model.XML).Bricks)
			output += len(model.XML)
			checkSplitsIntoItself(t, model)
		}
		if bricks != build.Bricks || container == lxfml.Plain && output > 64*len(file) {
			t.Fatalf("%d bricks in %d bytes became %d in %d", build.Bricks, len(file), bricks, output)
		}
	})
}

func TestALongNumberIsNotRepeated(t *testing.T) {
	long := strings.Replace(row(0), `"1,`, `"1.`+strings.Repeat("0", 10_000)+",", 1)
	text := document(long, strings.Repeat(`<RigidSystem><Rigid boneRefs="0"/></RigidSystem>`, 50), "")
	build := split(t, text)
	if size := len(build.Models[0].XML); size > len(text) {
		t.Errorf("%d bytes became %d", len(text), size)
	}
	checkAgainstReference(t, []byte(text), build)
}
