package task

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/acmotion/motionlab/motion/progress"
	"github.com/acmotion/motionlab/motion/scenario"
	"github.com/acmotion/motionlab/motion/table"
	"github.com/acmotion/motionlab/motion/tape"
	"github.com/acmotion/motionlab/motion/wire"
)

// Codec turns one request and its updates into messages, and back. Each end has one, and the zero value is ready.
// Both ends are always of the same build, so a message has no version and is trusted.
//
// A message is a list of parts, each after its length. The first is the value as JSON. Reading JSON cannot be
// interrupted, so the large fields follow by themselves, in the order in which they are declared:
// scenarios and tables as their text, and lists of numbers as their memory.
type Codec struct {
	tables []*table.Table // the whole ones that have crossed; a reply that plays the request's table only names it
}

// Encode makes a message of the struct that value points to.
func (c *Codec) Encode(value any) ([]byte, error) {
	small, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	e := encoder{Codec: c}
	e.add(small)
	visitFields(reflect.ValueOf(value), e.addField)
	return e.message, nil
}

// Decode fills in the struct that value points to. That may then share the message's memory.
func (c *Codec) Decode(message []byte, value any, onProgress progress.Func) error {
	d := decoder{Codec: c, rest: message, onProgress: onProgress}
	d.err = json.Unmarshal(d.next(), value)
	visitFields(reflect.ValueOf(value), d.takeField)
	return d.err
}

// FileOf finds the file in the request that it is given the address of. If there is none, it returns an empty one.
func FileOf(request any) *File {
	found := &File{}
	visitFields(reflect.ValueOf(request), func(address any) bool {
		file, isFile := address.(*File)
		if isFile {
			found = file
		}
		return isFile
	})
	return found
}

// visitFields calls visit with the address of each exported field, and looks inside those that visit does not take.
func visitFields(value reflect.Value, visit func(address any) (taken bool)) {
	value = reflect.Indirect(value)
	if value.Kind() != reflect.Struct {
		return
	}
	for i := range value.NumField() {
		field := value.Field(i)
		if field.CanInterface() && !visit(field.Addr().Interface()) {
			visitFields(field, visit)
		}
	}
}

type encoder struct {
	*Codec
	message []byte
}

func (e *encoder) add(part []byte) {
	e.addNumber(uint64(len(part)))
	e.message = append(e.message, part...)
}

func (e *encoder) addNumber(number uint64) { e.message = binary.AppendUvarint(e.message, number) }

func (e *encoder) addFlag(flag bool) {
	if flag {
		e.addNumber(1)
	} else {
		e.addNumber(0)
	}
}

func (e *encoder) addField(address any) (taken bool) {
	switch field := address.(type) {
	case **scenario.Scenario:
		e.addScenario(*field)
	case **table.Table:
		carrier := &scenario.Scenario{}
		carrier.Table = *field
		e.addScenario(carrier)
	case *[]Record:
		e.addRecords(*field)
	case *[]byte:
		e.add(*field)
	case *[]Place:
		e.add(memoryOf(*field))
	case *tape.Path:
		e.add(memoryOf(*field))
	case *tape.Series:
		e.add(memoryOf(*field))
	default:
		return false
	}
	return true
}

// addScenario adds the text, which has the entries that the scenario carries, and then any whole table behind those.
func (e *encoder) addScenario(s *scenario.Scenario) {
	e.addFlag(s != nil)
	if s == nil {
		return
	}
	e.add([]byte(s.String()))

	playsGameFile := s.Table != nil && !s.Table.Source().IsBuiltIn()
	e.addFlag(playsGameFile)
	if !playsGameFile {
		return
	}
	e.addFlag(s.Table.IsExcerpt())
	whole := s.Table.Source()
	if index := slices.Index(e.tables, whole); index >= 0 {
		e.addNumber(uint64(index))
		return
	}
	e.addNumber(uint64(len(e.tables)))
	e.addNumber(uint64(whole.ID()))
	e.add([]byte(strings.Join(whole.Lines(), "\n")))
	e.tables = append(e.tables, whole)
}

func (e *encoder) addRecords(records []Record) {
	e.addNumber(uint64(len(records)))
	for _, r := range records {
		e.addNumber(math.Float64bits(r.Time))
		e.addNumber(uint64(r.Packet))
		e.addNumber(uint64(r.Client))
		e.addFlag(r.Untimed)
		e.addNumber(uint64(r.Kind))
		e.add(r.Bytes)
	}
}

type decoder struct {
	*Codec
	rest       []byte
	onProgress progress.Func
	err        error // once it is set, nothing more is read
}

func (d *decoder) next() []byte {
	length := d.nextNumber()
	part := d.rest[:length:length]
	d.rest = d.rest[length:]
	return part
}

func (d *decoder) nextNumber() uint64 {
	number, length := binary.Uvarint(d.rest)
	d.rest = d.rest[length:]
	return number
}

func (d *decoder) nextFlag() bool { return d.nextNumber() != 0 }

func (d *decoder) takeField(address any) (taken bool) {
	if d.err != nil {
		return true
	}
	switch field := address.(type) {
	case **scenario.Scenario:
		*field, d.err = d.nextScenario()
	case **table.Table:
		var carrier *scenario.Scenario
		carrier, d.err = d.nextScenario()
		if d.err == nil {
			*field = carrier.Table
		}
	case *[]Record:
		*field, d.err = d.nextRecords()
	case *[]byte:
		*field = d.next()
	case *[]Place:
		*field = listFrom[Place](d.next())
	case *tape.Path:
		*field = listFrom[tape.Point](d.next())
	case *tape.Series:
		*field = listFrom[tape.Sample](d.next())
	default:
		return false
	}
	if d.err == nil {
		d.err = d.onProgress.Step(0, 1)
	}
	return true
}

func (d *decoder) nextScenario() (*scenario.Scenario, error) {
	isPresent := d.nextFlag()
	if !isPresent {
		return nil, nil
	}
	s, err := scenario.Options{OnProgress: d.onProgress}.Parse(string(d.next()))
	if err != nil {
		return nil, err
	}
	playsGameFile := d.nextFlag()
	if !playsGameFile {
		return s, nil
	}

	isExcerpt := d.nextFlag()
	whole, err := d.nextWholeTable()
	switch {
	case err != nil:
	case isExcerpt:
		s.Table, err = s.Table.Before(whole)
	default:
		s.Table = whole
	}
	return s, err
}

func (d *decoder) nextWholeTable() (*table.Table, error) {
	if index := int(d.nextNumber()); index < len(d.tables) {
		return d.tables[index], nil
	}
	id := table.ID(d.nextNumber())
	whole, err := table.Parse(id, string(d.next()))
	d.tables = append(d.tables, whole)
	return whole, err
}

func (d *decoder) nextRecords() ([]Record, error) {
	records := make([]Record, d.nextNumber())
	for i := range records {
		if err := d.onProgress.Every(i, len(records)); err != nil {
			return nil, err
		}
		r := &records[i]
		r.Time = math.Float64frombits(d.nextNumber())
		r.Packet = int(d.nextNumber())
		r.Client = int(d.nextNumber())
		r.Untimed = d.nextFlag()
		r.Kind = wire.Kind(d.nextNumber())
		r.Bytes = d.next()
	}
	return records, nil
}

// plain lists the types that hold no pointer, so that their memory can be copied to another program.
type plain interface {
	Place | tape.Point | tape.Sample
}

func memoryOf[T plain](list []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(list))), len(list)*int(unsafe.Sizeof(item)))
}

func listFrom[T plain](memory []byte) []T {
	var item T
	list := make([]T, len(memory)/int(unsafe.Sizeof(item)))
	copy(memoryOf(list), memory)
	return list
}
