//! `#[kernel]`: from one signature, the GPU's entries and the host's launch.

mod built;
mod signature;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use signature::{Instance, Kernel, Parameter};
use syn::GenericParam;
use syn::ext::IdentExt;

pub fn expand(options: TokenStream, item: TokenStream) -> syn::Result<TokenStream> {
    let kernel = signature::read(options, item.clone())?;
    let (function, entries, launch) = (&kernel.function, kernel.entries(), kernel.launch());
    let failure = built::failure(item);
    Ok(quote! {
        #[cfg(target_arch = "nvptx64")]
        #[inline(always)]
        #function
        #[cfg(target_arch = "nvptx64")]
        const _: () = { #entries };
        #[cfg(not(target_arch = "nvptx64"))]
        #launch
        #failure
    })
}

/// A variable that none of the user's names can meet.
fn local(name: &str) -> Ident {
    Ident::new(name, Span::mixed_site())
}

impl Parameter {
    fn variable(&self) -> Ident {
        match self.name.to_string().as_str() {
            "device" | "grid" | "launch" | "shared" | "tails" => {
                format_ident!("{}_", self.name, span = Span::mixed_site())
            }
            _ => format_ident!("{}", self.name, span = Span::mixed_site()),
        }
    }
}

impl Kernel {
    fn passed(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().filter(|parameter| !parameter.is_shared)
    }

    fn generic_names(&self) -> Vec<&Ident> {
        let names = self.function.sig.generics.params.iter().map(|parameter| match parameter {
            GenericParam::Const(constant) => &constant.ident,
            GenericParam::Type(ty) => &ty.ident,
            GenericParam::Lifetime(lifetime) => &lifetime.lifetime.ident,
        });
        names.collect()
    }

    /// Constant expressions for the threads, the shared bytes and the cluster.
    fn block(&self) -> [TokenStream; 3] {
        let Kernel { root, threads, shared_bytes, cluster, .. } = self;
        let threads = quote!(#root::__private::kernel::threads([#((#threads) as i128),*]));
        let tensors =
            self.parameters.iter().filter(|parameter| parameter.is_shared).map(|parameter| &parameter.ty);
        [
            threads.clone(),
            quote!(#root::__private::kernel::shared_bytes((#shared_bytes) as i128, &[#(<#tensors as #root::__private::kernel::SharedParameter>::ROOM),*])),
            quote!(#root::__private::kernel::cluster((#cluster) as i128, #threads)),
        ]
    }

    /// Runs one thread, given the value of each parameter that is passed, from its variable and its index.
    fn call(&self, value: impl Fn(Ident, u32) -> TokenStream) -> TokenStream {
        let Kernel { root, shared_bytes, .. } = self;
        let (name, generics, shared, mut indices) =
            (&self.function.sig.ident, self.generic_names(), local("shared"), 0..);
        let arguments =
            self.parameters.iter().map(|parameter @ Parameter { ty, .. }| match parameter.is_shared {
                true => quote!(<#ty as #root::__private::kernel::SharedParameter>::take(&mut #shared)),
                false => value(parameter.variable(), indices.next().unwrap_or_default()),
            });
        quote! {{
            #[allow(unused_mut, unused_variables)]
            let mut #shared = #root::__private::kernel::Carved::after((#shared_bytes) as u32);
            #name::<#(#generics),*>(#(#arguments),*)
        }}
    }

    /// Nothing else on the host asks that a type be a parameter, so a wrong one is one error.
    fn checks(&self) -> TokenStream {
        let root = &self.root;
        let check = |Parameter { name, ty, .. }: &Parameter| {
            let here = Span::call_site().located_at(name.span());
            quote_spanned!(here=> #root::__private::kernel::must_be_parameter::<#ty>();)
        };
        self.passed().map(check).collect()
    }

    /// Declares a type that holds the generic arguments, and so stands for an instance.
    fn instance_type(&self) -> TokenStream {
        let generics = &self.function.sig.generics;
        let unbounded = generics.params.iter().map(|parameter| match parameter {
            GenericParam::Type(syn::TypeParam { ident, .. }) => quote!(#ident),
            _ => quote!(#parameter),
        });
        let types = generics.type_params().map(|parameter| &parameter.ident);
        quote!(#[allow(dead_code)] struct __Instance<#(#unbounded),*>(#(#types),*);)
    }

    /// An entry cannot be generic, so each takes its types, its bounds and its body from one generic impl.
    fn entries(&self) -> TokenStream {
        let Kernel { root, blocks_per_sm, .. } = self;
        let (heads, types): (Vec<_>, Vec<_>) =
            self.passed().map(|parameter| (parameter.variable(), &parameter.ty)).unzip();
        let call =
            self.call(|parts, index| quote!(#root::kernel::Parameter::enter::<#index>(#parts.0, #parts.1)));
        let tails_type = types.iter().rfold(quote!(()), |rest, ty| {
            quote!(#root::__private::kernel::Tails<<#ty as #root::kernel::Parameter>::Tail, #rest>)
        });
        let ([threads, shared_bytes, cluster], tails, call, instance_type) =
            (self.block(), local("tails"), call, self.instance_type());
        let (generics, arguments, bounds) = self.function.sig.generics.split_for_impl();
        let entries = self.instances.iter().map(|Instance { entry, arguments }| {
            let this = quote!(<__Instance<#(#arguments),*> as __Entry>);
            let marker = format!("// layout-dsl: {} {{}} {{}} {{}} {{}} {{}} {{}}", built::key(entry));
            quote! {
                const _: () = {
                    #[unsafe(export_name = #entry)]
                    unsafe extern "ptx-kernel" fn __entry(#(#heads: #this::#heads,)* #tails: #this::#tails) {
                        ::core::arch::asm!(
                            #marker, const #this::THREADS[0], const #this::THREADS[1], const #this::THREADS[2], const #this::BLOCKS, const #this::SHARED, const #this::CLUSTER,
                            options(nomem, nostack),
                        );
                        #root::__private::kernel::assume_threads(#this::THREADS);
                        #this::run(#(#heads,)* #tails)
                    }
                };
            }
        });
        let checks = self.checks();
        let run = quote!(unsafe fn run(#(#heads: Self::#heads,)* #tails: Self::#tails));
        quote! {
            #instance_type
            trait __Entry {
                #(type #heads;)*
                type #tails;
                const THREADS: [u32; 3];
                const BLOCKS: u32;
                const SHARED: u32;
                const CLUSTER: u32;
                #run;
            }
            impl #generics __Entry for __Instance #arguments #bounds {
                #(type #heads = <#types as #root::kernel::Parameter>::Head;)*
                type #tails = #tails_type;
                const THREADS: [u32; 3] = #threads;
                const BLOCKS: u32 = (#blocks_per_sm) as u32;
                const SHARED: u32 = #shared_bytes;
                const CLUSTER: u32 = #cluster;
                #[inline(always)]
                #run {
                    #checks
                    #(let (#heads, #tails) = ((#heads, #tails.0), #tails.1);)*
                    #call
                }
            }
            #(#entries)*
        }
    }

    fn launch(&self) -> TokenStream {
        let Kernel { root, function, blocks_per_sm, .. } = self;
        let (name, visibility, block) = (&function.sig.ident, &function.vis, &function.block);
        let (docs, attributes): (Vec<_>, Vec<_>) =
            function.attrs.iter().partition(|attribute| attribute.path().is_ident("doc"));
        let safety = (!quote!(#(#docs)*).to_string().contains("# Safety")).then(|| {
            quote!(#[doc = "\n\n# Safety\nThe kernel must have no race, and no barrier or warp-wide instruction that some threads miss."])
        });

        let mut generics = function.sig.generics.clone();
        generics.type_params_mut().for_each(|parameter| parameter.bounds.push(syn::parse_quote!('static)));
        let (signature, bounds, names) = (&function.sig, &generics.where_clause, self.generic_names());
        let instance_type = self.instance_type();
        let instances = self.instances.iter().map(|Instance { entry, arguments }| {
            let ptx = built::ptx(entry);
            quote!((::core::any::TypeId::of::<__Instance<#(#arguments),*>>(), #entry, #ptx))
        });
        let listed = self.instances.iter().map(|instance| &instance.arguments);

        let (variables, types): (Vec<_>, Vec<_>) =
            self.passed().map(|parameter| (parameter.variable(), &parameter.ty)).unzip();
        let labels = self.passed().map(|parameter| parameter.name.unraw().to_string());
        let ([threads, shared_bytes, cluster], call, label) =
            (self.block(), self.call(|variable, _| quote!(#variable)), name.unraw().to_string());
        let checks = self.checks();
        let [device, grid, launch] = ["device", "grid", "launch"].map(local);
        let line = quote_spanned!(name.span()=> ::core::panic::Location::caller());
        quote! {
            #[allow(clippy::too_many_arguments, clippy::type_complexity)]
            #(#docs)* #safety #(#attributes)*
            #visibility unsafe fn #name #generics(
                #device: &#root::launch::Device,
                #grid: impl #root::launch::Grid,
                #(#variables: impl #root::launch::Pass<#types>,)*
            ) -> ::core::result::Result<#root::launch::Report, #root::launch::Error> #bounds {
                #signature #block

                #instance_type
                #[allow(dead_code)]
                fn __check_instances() {
                    #(let _ = #name::<#(#listed),*>;)*
                }

                #[allow(unused_parens, unused_braces, unused_mut, clippy::all)]
                {
                    let _ = const { (#blocks_per_sm) as u32 };
                    #checks
                    let mut #launch = {
                        let (entry, ptx) = #root::launch::start::instance::<__Instance<#(#names),*>>(#label, &[#(#instances),*])?;
                        let (threads, shared_bytes, cluster) = const { (#threads, #shared_bytes, #cluster) };
                        let kernel = #root::launch::start::Kernel { name: #label, entry, ptx, threads, shared_bytes, cluster, line: #line };
                        #root::launch::start::Launch::new(#device, kernel)
                    };
                    // SAFETY: the launch checks the parameters, and the rest is the caller's promise.
                    unsafe {
                        #(let #variables = #launch.pass::<#types>(#labels, #variables)?;)*
                        #launch.run(#grid, &|| #call)
                    }
                }
            }
        }
    }
}
