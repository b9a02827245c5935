package complexity

import (
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

func (b *body) size() (Size, error) {
	code := Size{Cyclomatic: 1}
	lines, counted, values := map[token.Position]bool{}, map[ast.Node]bool{}, b.functionValues()
	for _, object := range b.objects {
		d := b.declarations[object]
		if counted[d.node] { // several names can share a declaration
			continue
		}
		counted[d.node] = true
		for node := range ast.Preorder(d.node) {
			code.Cyclomatic += b.branches(d.pkg.TypesInfo, node, values)
			markLines(lines, d.pkg.Fset, node)
		}
		if function, ok := d.node.(*ast.FuncDecl); ok && function.Body == nil {
			instructions, jumps, err := assembly(d.pkg.OtherFiles, object.Name())
			if err != nil {
				return Size{}, err
			}
			code.Assembly, code.Cyclomatic = code.Assembly+instructions, code.Cyclomatic+jumps
		}
	}
	code.Lines = len(lines)
	return code, nil
}

// markLines notes where a node starts and ends, which leaves out comments and
// blank lines.
func markLines(lines map[token.Position]bool, fset *token.FileSet, node ast.Node) {
	switch node.(type) {
	case *ast.Comment, *ast.CommentGroup:
		return
	}
	for _, pos := range []token.Pos{node.Pos(), node.End() - 1} {
		at := fset.Position(pos)
		lines[token.Position{Filename: at.Filename, Line: at.Line}] = true
	}
}

func (b *body) branches(info *types.Info, node ast.Node, values []types.Type) int {
	one := func(branches bool) int {
		if branches {
			return 1
		}
		return 0
	}
	switch node := node.(type) {
	case *ast.IfStmt, *ast.ForStmt, *ast.RangeStmt:
		return 1
	case *ast.CaseClause:
		return one(node.List != nil)
	case *ast.CommClause:
		return one(node.Comm != nil)
	case *ast.BinaryExpr:
		return one(node.Op == token.LAND || node.Op == token.LOR)
	case *ast.CallExpr:
		if method, ok := interfaceMethod(typeutil.Callee(info, node)); ok {
			return len(b.targets(method))
		}
		targets := 0
		for _, value := range values {
			targets += one(callsValue(info, node) && types.Identical(value, info.TypeOf(node.Fun).Underlying()))
		}
		return targets
	}
	return 0
}

// callsValue reports whether the callee is a field, a parameter, a package's
// variable or an element of a table. A local variable is taken for a name given
// to one function.
func callsValue(info *types.Info, call *ast.CallExpr) bool {
	switch callee := typeutil.Callee(info, call).(type) {
	case *types.Var:
		return callee.Kind() != types.LocalVar
	case nil:
		_, indexed := ast.Unparen(call.Fun).(*ast.IndexExpr)
		return indexed && !info.Types[call.Fun].IsType()
	}
	return false
}

// functionValues returns the signature of each function that the code uses as a value.
func (b *body) functionValues() []types.Type {
	var values []types.Type
	named := map[types.Object]bool{}
	for _, object := range b.objects {
		d := b.declarations[object]
		info := d.pkg.TypesInfo
		ast.PreorderStack(d.node, nil, func(node ast.Node, stack []ast.Node) bool {
			switch node := node.(type) {
			case *ast.FuncLit:
				values = append(values, info.TypeOf(node))
			case *ast.Ident:
				if function, ok := info.Uses[node].(*types.Func); ok && !named[function] {
					if value, called := useOf(node, stack); !called {
						named[function], values = true, append(values, info.TypeOf(value))
					}
				}
			}
			return true
		})
	}
	return values
}

// useOf returns the whole expression that names a function, such as x.f[T], and
// whether it is called there.
func useOf(name *ast.Ident, stack []ast.Node) (whole ast.Expr, called bool) {
	whole = name
	for _, parent := range slices.Backward(stack) {
		switch parent := parent.(type) {
		case *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr, *ast.ParenExpr:
			whole = parent.(ast.Expr)
		case *ast.CallExpr:
			return whole, parent.Fun == whole
		default:
			return whole, false
		}
	}
	return whole, false
}

var (
	instruction     = regexp.MustCompile(`(?m)^\t[A-Z]`)
	conditionalJump = regexp.MustCompile(`(?m)^\tJ([^M]|MI)`)
)

// assembly counts the instructions of a function in a package's assembly files.
func assembly(files []string, function string) (instructions, jumps int, err error) {
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return 0, 0, err
		}
		if _, code, ok := strings.Cut(string(text), "TEXT ·"+function+"("); ok {
			code, _, _ = strings.Cut(code, "\nTEXT ")
			return len(instruction.FindAllString(code, -1)), len(conditionalJump.FindAllString(code, -1)), nil
		}
	}
	return 0, 0, nil
}
