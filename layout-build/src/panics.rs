//! Panics in a kernel that has `wgmma` or `setmaxnreg`.
//!
//! On a path to a call, a `trap` or an `exit`, `ptxas` allows only the registers that the kernel started with, and
//! serialises any `wgmma` that is pending. So there a panic's code stands in line, and ends in a fault and a loop.

const WAIT: &str = "{ FOR_EVER: bra FOR_EVER; }";
const FAULT: &str = "{ .reg .b64 null; mov.b64 null, 0; st.volatile.global.u32 [null], 0; }";
/// A panic passes through a few functions, unless one of them is recursive.
const DEEPEST: u32 = 8;

/// `text`, with each call of one of `items` that never returns replaced by that function's body.
pub fn in_line(text: &str, items: &[&str]) -> String {
    expanded(text, items, DEEPEST).replace("trap;", &format!("{FAULT} {WAIT}"))
}

fn expanded(text: &str, items: &[&str], depth: u32) -> String {
    let mut pieces = text.split("{ // callseq");
    let mut whole = pieces.next().unwrap_or_default().to_string();
    for piece in pieces {
        let replaced = piece.split_once("call.uni ").filter(|_| depth > 0).and_then(|(arguments, call)| {
            let (call, rest) = call.split_once(';')?;
            let name = call.split(',').next()?.trim();
            let mut definitions = items.iter().filter_map(|item| item.split_once("\n.noreturn\n"));
            let (_, body) = definitions.find(|(head, _)| head.contains(&format!(".func {name}(")))?;
            // The arguments become variables, under the names that the body has for them. Most can be registers.
            let mut arguments = arguments
                .replace('\t', "")
                .replace(".param", ".local")
                .replace("param", &format!("{name}_param_"));
            let mut body = body.replace("ld.param", "ld.local").replace("exit;", WAIT);
            for number in 0..arguments.matches(".local ").count() {
                let variable = format!("{name}_param_{number}");
                let is_whole = |line: &str| {
                    !line.contains(&variable) || line.contains("ld.local.b64") && !line.contains('+')
                };
                if arguments.contains(&format!(".local .b64 {variable};")) && body.lines().all(is_whole) {
                    (arguments, body) = (in_register(&arguments, &variable), in_register(&body, &variable));
                }
            }
            Some([&*arguments, &*expanded(&body, items, depth - 1), rest].concat())
        });
        whole.extend(["{ // callseq", replaced.as_deref().unwrap_or(piece)]);
    }
    whole
}

fn in_register(text: &str, variable: &str) -> String {
    let (place, declared) = (format!("[{variable}]"), format!(" {variable};"));
    let change = |line: &str| match line {
        _ if line.contains(&place) => {
            line.replace("ld.local", "mov").replace("st.local", "mov").replace(&place, variable)
        }
        _ if line.contains(&declared) => line.replace(".local", ".reg"),
        _ => line.into(),
    };
    text.split_inclusive('\n').map(change).collect()
}

#[test]
fn only_a_call_that_never_returns_is_replaced() {
    let fails = ".func fail(\n.param .b64 fail_param_0\n)\n.noreturn\n{\nld.param.b64 %rd1, [fail_param_0];\ntrap;\n}";
    let call = |name| {
        format!(
            "{{ // callseq 1\n.param .b64 param0;\nst.param.b64 [param0], 7;\ncall.uni {name}, (param0);\n}}\n"
        )
    };
    let found = in_line(&[call("fail"), call("other")].concat(), &[fails]);
    let inside = format!(
        ".reg .b64 fail_param_0;\nmov.b64 fail_param_0, 7;\n{{\nmov.b64 %rd1, fail_param_0;\n{FAULT} {WAIT}\n}}"
    );
    assert!(found.contains(&inside) && found.ends_with(&call("other")), "{found}");
}
