//! The conformance vectors through the evaluator that `layout eval` and `DynLayout` use.

use layout_dsl::{DynLayout, eval};
use layout_tests::vectors::{Vector, allows, read};

fn check(file: &str) {
    for Vector { expression, expected } in read(file) {
        let Ok(value) = eval(&expression)
            .inspect_err(|error| assert!(allows(&expected, "error"), "{expression}: {error}"))
        else {
            continue;
        };
        assert!(allows(&expected, &value.to_string()), "{expression} is {value}, not {expected}");
        if let Some(layout) = value.as_layout() {
            assert_eq!(expression.parse::<DynLayout>().as_ref(), Ok(&layout));
            assert_eq!(format!("{layout:#}").parse::<DynLayout>(), Ok(layout), "{expression}");
        }
        if value.as_placed().is_some() {
            assert_eq!(eval(&format!("{value:#}")).as_ref(), Ok(&value), "{expression}");
            let expected = value.to_string();
            // Pasting makes every leaf static.
            let pasted = eval(&expected).map(|pasted| pasted.to_string().replace('_', ""));
            match pasted {
                Err(error) => assert!(error.to_string().contains("placed(a, n:d)"), "{expected}: {error}"),
                Ok(pasted) => assert_eq!(pasted, expected.replace('_', "")),
            }
        }
    }
}

macro_rules! files {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            check(&stringify!($name).replace('_', "-"));
        }
    )*};
}
files!(basics algebra mixed swizzle invalid cute_wrong partition copies atoms atoms_more scale ascend linear faults descriptors wgmma words);
