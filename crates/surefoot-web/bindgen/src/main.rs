//! Writes the JavaScript and the types for a WebAssembly module: `surefoot-bindgen MODULE.wasm FOLDER NAME`.

use anyhow::{Result, bail};
use walrus::ir::UnaryOp;
use walrus::{FunctionKind, LocalFunction, Module};
use wasm_bindgen_cli_support::Bindgen;

/// The functions of `core` that only panic.
const PANICS: [&str; 6] = [
    "::panicking::",
    "::option::unwrap_failed",
    "::option::expect_failed",
    "::result::unwrap_failed",
    "::index::slice_index_fail",
    "::str::slice_error_fail",
];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder, name] = &arguments[..] else { bail!("usage: surefoot-bindgen MODULE.wasm FOLDER NAME") };
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate_output()?;
    trap_on_panic(output.wasm_mut());
    use_square_root_instruction(output.wasm_mut());
    output.emit(folder)
}

/// A panic in WebAssembly is a trap, and its message is never shown. So each becomes that trap at once, which lets
/// `wasm-opt` drop the arguments of thousands of calls. The checks themselves stay.
fn trap_on_panic(module: &mut Module) {
    for function in emptied(module, &|name| name.starts_with("core") && PANICS.iter().any(|path| name.contains(path))) {
        function.builder_mut().func_body().unreachable();
    }
}

/// On stable Rust, `libm` works out square roots in software here. Both ways are correctly rounded, so the bits are the same.
fn use_square_root_instruction(module: &mut Module) {
    for (path, root) in
        [("libm::math::sqrt::sqrtf::", UnaryOp::F32Sqrt), ("libm::math::sqrt::sqrt::", UnaryOp::F64Sqrt)]
    {
        for function in emptied(module, &|name| name.starts_with(path)) {
            let square = function.args[0];
            function.builder_mut().func_body().local_get(square).unop(root);
        }
    }
}

/// The functions of some names, each with its body taken out.
fn emptied<'a>(module: &'a mut Module, is_chosen: &dyn Fn(&str) -> bool) -> Vec<&'a mut LocalFunction> {
    let chosen = module.funcs.iter_mut().filter(|function| function.name.as_deref().is_some_and(is_chosen));
    let local = chosen.filter_map(|function| match &mut function.kind {
        FunctionKind::Local(local) => Some(local),
        _ => None,
    });
    let mut functions: Vec<_> = local.collect();
    functions.iter_mut().for_each(|function| function.builder_mut().func_body().instrs_mut().clear());
    functions
}
