"""The Python that a cell uses, from its syntax tree, beyond what ten hours of it have taught.

Those are variables, arithmetic, `if`, one `for`, a flat list, and a `def` with its `return`.
"""

import ast
import builtins

KNOWN = {"print", "len", "range", "NotImplementedError"}
# The course's own names are in its page of names, and are said in words where they are used.
COURSE = {"automata", "labs", "life", "particles", "plots"}
OF_THE_COURSE = {"to_board", "positions", "headings", "size", "advance"}
_NODES = {
    ast.Import: "import",
    ast.ImportFrom: "import",
    ast.keyword: "a named argument",
    ast.In: "in",
    ast.NotEq: "!=",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.AugAssign: "+=",
    ast.Tuple: "a pair",
    ast.Slice: "a slice",
    ast.ListComp: "a comprehension",
    ast.Dict: "a dictionary",
    ast.Assert: "assert",
    ast.Try: "try",
    ast.Global: "global",
    ast.Break: "break",
}
_PLAIN = (
    *(ast.Module, ast.Expr, ast.Assign, ast.Name, ast.Constant, ast.Call, ast.List, ast.Subscript),
    *(ast.If, ast.For, ast.FunctionDef, ast.Return, ast.Raise, ast.arguments, ast.arg, ast.alias),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.Attribute, ast.expr_context),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.USub, ast.Not, ast.And, ast.Or),
    *(ast.Eq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.comprehension, ast.ExceptHandler),
)


def used_in(source, imported):
    """`imported` gathers the names that the lesson takes from libraries other than the course."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and not node.module.startswith("cellsim"):
            imported |= {each.name for each in node.names}
        if not isinstance(node, _PLAIN):
            yield _NODES.get(type(node), type(node).__name__)
        yield from _shapes(node)
        if isinstance(node, ast.Attribute) and node.attr not in OF_THE_COURSE:
            if getattr(node.value, "id", "") not in COURSE:
                yield f".{node.attr}"
        elif isinstance(node, ast.Name) and node.id in (imported | set(dir(builtins))) - KNOWN:
            yield f"{node.id}()"


def _holds(node, kind):
    return any(isinstance(each, kind) for each in ast.walk(node) if each is not node)


def _shapes(node):
    """What is made of plain parts, and is new all the same."""
    match node:
        case ast.For() if _holds(node, ast.For):
            yield "a loop in a loop"
        case ast.FunctionDef() if _holds(node, ast.FunctionDef):
            yield "a function in a function"
        case ast.arguments(defaults=[_, *_]):
            yield "a default value"
        case ast.List(elts=[ast.List(), *_]) | ast.Subscript(value=ast.Subscript()):
            yield "a list of lists"
        case ast.Subscript(slice=ast.Tuple()):
            yield "two indices"
        case ast.Subscript(slice=ast.UnaryOp()):
            yield "a negative index"
        case ast.Assign(targets=[ast.Subscript(slice=ast.Tuple() as index)]) if _holds(
            index, ast.Slice
        ):
            yield "writing in a slice"
        case ast.BinOp(left=ast.List(), op=ast.Mult()):
            yield "a repeated list"
        case ast.Compare(ops=[_, _, *_]):
            yield "a chain of comparisons"
        case ast.Call(func=ast.Name(id="range"), args=[_, _, *_]):
            yield "a range with a start"
