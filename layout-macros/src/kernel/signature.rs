//! Reads a kernel's options and signature.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{Parse, Parser};
use syn::punctuated::Punctuated;
use syn::{
    AngleBracketedGenericArguments, Error, Expr, FnArg, Ident, ItemFn, Pat, Path, Result, Token, Type,
};

pub struct Kernel {
    /// Without the `#[shared]` marks.
    pub function: ItemFn,
    pub parameters: Vec<Parameter>,
    /// There is one, with no arguments, if the kernel is not generic.
    pub instances: Vec<Instance>,
    pub threads: [Expr; 3],
    pub blocks_per_sm: Expr,
    pub shared_bytes: Expr,
    pub cluster: Expr,
    pub root: Path,
}

pub struct Parameter {
    pub name: Ident,
    pub ty: Type,
    pub is_shared: bool,
}

pub struct Instance {
    /// Its name in the PTX, such as `attention_64_true`.
    pub entry: String,
    pub arguments: Vec<TokenStream>,
}

pub fn read(options: TokenStream, item: TokenStream) -> Result<Kernel> {
    let mut function: ItemFn = syn::parse2(item)?;
    let (mut threads, mut blocks_per_sm, mut shared_bytes, mut cluster, mut root, mut listed) =
        (None, None, None, None, None, Vec::new());
    let option = syn::meta::parser(|option| {
        match option.path.to_token_stream().to_string().as_str() {
                "threads" => threads = Some(option.value()?.parse()?),
                "blocks_per_sm" => blocks_per_sm = Some(option.value()?.parse()?),
                "shared" => shared_bytes = Some(option.value()?.parse()?),
                "cluster" => cluster = Some(option.value()?.parse()?),
                "crate" => root = Some(option.value()?.parse()?),
                "instances" => {
                    let list;
                    syn::parenthesized!(list in option.input);
                    listed.extend(list.parse_terminated(AngleBracketedGenericArguments::parse, Token![,])?);
                }
                _ => return Err(option.error(
                    "a kernel's options are `threads`, `instances`, `blocks_per_sm`, `shared`, `cluster` and `crate`",
                )),
            }
        Ok(())
    });
    option.parse2(options)?;
    let threads = threads.ok_or_else(|| {
        Error::new(Span::call_site(), "say how many threads a block has: `#[kernel(threads = 128)]`")
    })?;

    let signature = &mut function.sig;
    if !matches!(signature.safety, syn::Safety::Unsafe(_)) {
        return Err(Error::new(
            signature.fn_token.span,
            "a kernel is an `unsafe fn`, since its launch promises that it has no race",
        ));
    } else if let syn::ReturnType::Type(_, result) = &signature.output {
        return Err(Error::new_spanned(result, "a kernel returns nothing; write its results to an `Out`"));
    } else if let Some(lifetime) = signature.generics.lifetimes().next() {
        return Err(Error::new_spanned(
            lifetime,
            "a kernel's parameters borrow nothing, and need no lifetime",
        ));
    } else if signature.asyncness.is_some() || signature.constness.is_some() || signature.abi.is_some() {
        return Err(Error::new(
            signature.fn_token.span,
            "a kernel is a plain `unsafe fn`, and not `async`, `const` or `extern`",
        ));
    }
    Ok(Kernel {
        parameters: signature.inputs.iter_mut().map(parameter).collect::<Result<_>>()?,
        instances: instances(signature, listed)?,
        function,
        threads: axes(threads)?,
        blocks_per_sm: blocks_per_sm.unwrap_or(syn::parse_quote!(0)),
        shared_bytes: shared_bytes.unwrap_or(syn::parse_quote!(0)),
        cluster: cluster.unwrap_or(syn::parse_quote!(1)),
        root: root.unwrap_or(syn::parse_quote!(::layout_dsl)),
    })
}

fn axes(threads: Expr) -> Result<[Expr; 3]> {
    let given = match &threads {
        Expr::Tuple(tuple) => tuple.elems.clone(),
        _ => Punctuated::from_iter([threads.clone()]),
    };
    match given.len() {
        1..=3 => Ok([0, 1, 2].map(|axis| given.get(axis).cloned().unwrap_or(syn::parse_quote!(1)))),
        _ => Err(Error::new_spanned(threads, "a block has one to three axes")),
    }
}

fn parameter(input: &mut FnArg) -> Result<Parameter> {
    let FnArg::Typed(typed) = input else { return Err(Error::new_spanned(input, "a kernel is no method")) };
    let Pat::Ident(pattern) = &*typed.pat else {
        return Err(Error::new_spanned(
            &typed.pat,
            "a kernel's parameter needs a name, by which a launch can refuse it",
        ));
    };
    if matches!(*typed.ty, Type::Reference(_) | Type::Ptr(_) | Type::ImplTrait(_)) {
        return Err(Error::new_spanned(
            &typed.ty,
            "a kernel takes memory as an `In<T, L>` or an `Out<T, L>`, whose layout has a name",
        ));
    }
    let is_shared = typed.attrs.extract_if(.., |attribute| attribute.path().is_ident("shared")).count() > 0;
    Ok(Parameter { name: pattern.ident.clone(), ty: (*typed.ty).clone(), is_shared })
}

fn instances(
    signature: &syn::Signature,
    mut listed: Vec<AngleBracketedGenericArguments>,
) -> Result<Vec<Instance>> {
    let (name, count) = (&signature.ident, signature.generics.params.len());
    if listed.is_empty() && count > 0 {
        let message = "a GPU runs only what was built for it; list the generic arguments, as in `instances(<f32, 64>, <F16, 64>)`";
        return Err(Error::new_spanned(&signature.generics, message));
    } else if listed.is_empty() {
        listed.push(syn::parse_quote!(<>));
    }
    let instance = |list: AngleBracketedGenericArguments| {
        if list.args.len() != count {
            return Err(Error::new_spanned(list, format!("`{name}` takes {count} generic arguments")));
        }
        let text = quote!(#name #list).to_string().replace("r#", "").replace('-', " minus ");
        let words = text
            .split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
            .filter(|word| !word.is_empty());
        let arguments = list.args.iter().map(ToTokens::to_token_stream).collect();
        Ok(Instance { entry: words.collect::<Vec<_>>().join("_"), arguments })
    };
    listed.into_iter().map(instance).collect()
}
