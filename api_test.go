package motionlab_test

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "write api.txt again")

// promisedPackages are promised whole, but for the names in notPromised.
var promisedPackages = []string{"motion", "moveto", "sim", "wire"}

// notPromised are the exceptions in what is otherwise promised whole. They serve the page's scheduling and wording.
var notPromised = []string{
	"sim.Player.ExplainBriefly", "sim.Player.Fork", "sim.Player.SeekWith", "sim.Script.NaturalEndWith",
	"sim.ServerCopyCaveat", "scenario.Scenario.LastTickBy",
}

// promisedNames are what is promised of the other packages. "T.*" is a type with all its fields and methods.
var promisedNames = map[string]string{
	"progress": "Func ErrCancelled",
	"scenario": "Scenario.* Expect.* Mark.* Result.* Error.* Opened.* Open Parse ParseLink",
	"table": "Table.* Human Parse ID.* Answer.* Key.* Part.* RestPart CyclePart LinkPart ModifierPart Anything " +
		"Entry.* Clip.* Step.* Drift.* Offset.* Basis.* GameFile Quoted Fitted Estimated",
	"tape": "New Tape Tape.Air Tape.End Tape.Presses Tape.Speed Span Span.From Span.To Series Series.At",
	"viz": "SVG Picture Picture.Reset RulerHeight Timeline Timeline.Tape Timeline.To Timeline.HitAt " +
		"Hit Hit.Control Hit.Span",
}

const (
	promisedHeading = "# Promised: a later release keeps these. See docs/go.md."
	ownHeading      = "# Not promised: exported only for the project's own page and command."
)

// exported is one name that another module could use.
type exported struct {
	name string // such as "sim.World.Step"
	what string // its type, or else the kind of thing that it is
}

func (e exported) isPromised() bool {
	if slices.Contains(notPromised, e.name) {
		return false
	}
	pkg, name, _ := strings.Cut(e.name, ".")
	if slices.Contains(promisedPackages, pkg) {
		return true
	}
	owner, _, _ := strings.Cut(name, ".")
	promised := strings.Fields(promisedNames[pkg])
	return slices.Contains(promised, name) || slices.Contains(promised, owner+".*")
}

func TestTheExportedNamesAreThoseInTheList(t *testing.T) {
	var promised, own []string
	for _, e := range listExported(t) {
		line := e.name + " " + e.what
		if e.isPromised() {
			promised = append(promised, line)
		} else {
			own = append(own, line)
		}
	}
	slices.Sort(promised)
	slices.Sort(own)
	got := slices.Concat([]string{promisedHeading}, promised, []string{"", ownHeading}, own, []string{""})

	if *update {
		if err := os.WriteFile("api.txt", []byte(strings.Join(got, "\n")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile("api.txt")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.Split(string(want), "\n"), got); diff != "" {
		t.Errorf("the exported names have changed; if that is meant, run `go test . -update` (-api.txt +code):\n%s", diff)
	}
}

// This fails even after -update.
func TestEveryPromisedNameExists(t *testing.T) {
	all := listExported(t)
	for pkg, names := range promisedNames {
		for name := range strings.FieldsSeq(names) {
			name = pkg + "." + strings.TrimSuffix(name, ".*")
			if !slices.ContainsFunc(all, func(e exported) bool { return e.name == name }) {
				t.Errorf("%s is promised, but not exported", name)
			}
		}
	}
}

// listExported reads every file that can be imported, whichever platform it is for.
func listExported(t *testing.T) []exported {
	t.Helper()
	var all []exported
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{"internal", "testdata", ".git", "bin", "dist"}, entry.Name()) {
			return fs.SkipDir
		}
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err == nil && file.Name.Name != "main" {
			all = append(all, exportedBy(file)...)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func exportedBy(file *ast.File) []exported {
	var all []exported
	add := func(what string, names ...string) {
		isHidden := slices.ContainsFunc(names, func(name string) bool { return !token.IsExported(name) })
		if !isHidden {
			all = append(all, exported{name: file.Name.Name + "." + strings.Join(names, "."), what: what})
		}
	}

	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			if d.Recv == nil {
				add(types.ExprString(d.Type), d.Name.Name)
			} else {
				add(types.ExprString(d.Type), typeName(d.Recv.List[0].Type), d.Name.Name)
			}
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				switch s := spec.(type) {
				case *ast.ValueSpec:
					for _, name := range s.Names {
						add(d.Tok.String(), name.Name)
					}
				case *ast.TypeSpec:
					addType(s, add)
				}
			}
		}
	}
	return all
}

// addType adds a type, and then its fields or an interface's methods.
func addType(spec *ast.TypeSpec, add func(what string, names ...string)) {
	var members []*ast.Field
	switch t := spec.Type.(type) {
	case *ast.StructType:
		add("type struct", spec.Name.Name)
		members = t.Fields.List
	case *ast.InterfaceType:
		add("type interface", spec.Name.Name)
		members = t.Methods.List
	default:
		add("type "+types.ExprString(t), spec.Name.Name)
	}

	for _, member := range members {
		what := types.ExprString(member.Type)
		if len(member.Names) == 0 {
			add("embedded "+what, spec.Name.Name, typeName(member.Type))
		}
		for _, name := range member.Names {
			add(what, spec.Name.Name, name.Name)
		}
	}
}

// typeName is "T" for T, *T and pkg.T.
func typeName(expr ast.Expr) string {
	name := types.ExprString(expr)
	return name[strings.LastIndexAny(name, "*.")+1:]
}
