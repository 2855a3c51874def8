"""The edits to Pyodide's wasm and its JavaScript glue that every worker gets."""

import re
from typing import NamedTuple

from bayes_site.runtime import wasm

# The glue declares a variable for each export, and then a function sets them one by one.
BINDINGS = re.compile(r"var ([\w,]+);function assignWasmExports\(wasmExports\)\{([^{}]+)\}")
LIBRARY = re.compile(r"(?<=var wasmImports=\{)[^{}]+")
TRAMPOLINE_CHOICE = b"const ptr=getPyEMTrampolinePtr();"


class Engine(NamedTuple):
    wasm: bytes
    glue: bytes


def prune(stock: Engine, loader: bytes) -> Engine:
    """Keep each export that the rest of the glue, the loader or the wasm's own imports so much as mention.

    Pyodide exports some 8,000 symbols so that packages such as NumPy can link to it, and sets each one
    up at every start. A site serves no such package. No code is touched: only the lists of names shrink.
    """
    before, variables, assignments, after = BINDINGS.split(stock.glue.decode())
    sections = wasm.sections(stock.wasm)
    mentioned = set(re.findall(r"\w+", before + after + loader.decode()))
    imported = dict(wasm.imports(sections[wasm.IMPORTS]))

    def is_used(name: str) -> bool:
        # In JavaScript, a C name gains an underscore.
        return name in mentioned or f"_{name}" in mentioned or name in imported

    exports = {name: entry for name, entry in wasm.exports(sections[wasm.EXPORTS]) if is_used(name)}
    kept = ";".join(line for line in assignments.split(";") if line.split('"')[-2] in exports)
    bound = mentioned | set(re.findall(r"\w+", kept))
    declared = ",".join(name for name in variables.split(",") if name in bound)
    glue = f"{before}var {declared};function assignWasmExports(wasmExports){{{kept}}}{after}"
    return Engine(
        wasm.with_sections(stock.wasm, {wasm.EXPORTS: wasm.vector(exports.values())}), glue.encode()
    )


def without_libraries(stock: Engine, loader: bytes) -> Engine:
    """Cut loose the JavaScript that only those packages would call, such as SDL and WebGL.

    shake.mjs then drops it. The wasm holds WebGL's addresses, which now all lead to one function that aborts.
    """
    glue = stock.glue.decode()
    imported = dict(wasm.imports(wasm.sections(stock.wasm)[wasm.IMPORTS]))
    (library,) = LIBRARY.findall(glue)
    values = {entry.partition(":")[0]: entry.rpartition(":")[2] for entry in library.split(",")}
    values |= {name: "__abort_js" for name in values if name.startswith("emscripten_gl")}
    linked = {name: value for name, value in values.items() if name in imported}
    glue = LIBRARY.sub(",".join(f"{name}:{value}" for name, value in linked.items()), glue)

    glue = glue.replace("registerPostMainLoop(()=>SDL.audio?.queueNewAudioData?.());", "")

    # Each function is also given a signature, and published. Neither is a use.
    needs_signature = {value for name, value in linked.items() if not imported[name]}
    glue = re.sub(r'(?<=[;}])(\w+)\.sig="\w+";', lambda x: x[0] * (x[1] in needs_signature), glue)
    published = re.compile(r'(?<=[;}])Module\["(\w+)"\]=\1;')
    looked_up = set(re.findall(r'(?:\.|\[")(\w+)', published.sub("", glue) + loader.decode()))
    return stock._replace(glue=published.sub(lambda x: x[0] * (x[1] in looked_up), glue).encode())


def without_gc_trampoline(stock: Engine) -> Engine:
    """Have Python call C functions through JavaScript, as it does wherever wasm-GC is missing.

    Its other trampoline, in wasm-GC, hangs or crashes iOS 18 (WebKit bug 293113), and a worker cannot
    tell an iPad from a Mac. Only stack switching needs that one, and no lab switches stacks.
    """
    before, after = stock.glue.split(TRAMPOLINE_CHOICE)
    return stock._replace(glue=before + b"const ptr=0;" + after)
