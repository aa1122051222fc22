//! `#[derive(Codec)]`, for use inside `lockstep-protocol`. Its `wire` module describes the format.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::{Data, DataEnum, DeriveInput, Fields, parse_macro_input, parse_quote};

#[proc_macro_derive(Codec)]
pub fn derive_codec(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let mut input = parse_macro_input!(input as DeriveInput);
    let Bodies { encode, decode } = match &input.data {
        Data::Struct(data) => struct_bodies(&data.fields),
        Data::Enum(data) => enum_bodies(data),
        Data::Union(_) => panic!("a union has no encoding"),
    };
    for parameter in input.generics.type_params_mut() {
        parameter.bounds.push(parse_quote!(crate::wire::Codec));
    }
    let name = &input.ident;
    let (parameters, arguments, bounds) = input.generics.split_for_impl();
    let implementation = quote! {
        impl #parameters crate::wire::Codec for #name #arguments #bounds {
            fn encode(&self, output: &mut Vec<u8>) {
                #encode
            }

            fn decode(input: &mut crate::wire::Reader) -> Self {
                #decode
            }
        }
    };
    implementation.into()
}

/// The bodies of the trait's two methods.
struct Bodies {
    encode: TokenStream,
    decode: TokenStream,
}

fn struct_bodies(fields: &Fields) -> Bodies {
    let members = fields.members();
    Bodies {
        encode: quote!(#(crate::wire::Codec::encode(&self.#members, output);)*),
        decode: construct(quote!(Self), fields),
    }
}

fn enum_bodies(data: &DataEnum) -> Bodies {
    let mut encoders = Vec::new();
    let mut decoders = Vec::new();
    let count = u8::try_from(data.variants.len()).expect("a tag is one byte");
    for (tag, variant) in (0..count).zip(&data.variants) {
        let name = &variant.ident;
        let members = variant.fields.members();
        let values: Vec<_> = (0..variant.fields.len())
            .map(|index| format_ident!("field_{index}"))
            .collect();
        encoders.push(quote! {
            Self::#name { #(#members: #values),* } => {
                crate::wire::Codec::encode(&#tag, output);
                #(crate::wire::Codec::encode(#values, output);)*
            }
        });

        // The reader gives only tags below the count, so the last arm can take the rest.
        let pattern = if tag + 1 == count {
            quote!(_)
        } else {
            quote!(#tag)
        };
        let value = construct(quote!(Self::#name), &variant.fields);
        decoders.push(quote!(#pattern => #value,));
    }
    Bodies {
        encode: quote!(match self { #(#encoders)* }),
        decode: quote!(match input.tag(#count) { #(#decoders)* }),
    }
}

/// An expression that decodes each field in turn. Braces serve tuples too, as in `Self { 0: … }`.
fn construct(path: TokenStream, fields: &Fields) -> TokenStream {
    let members = fields.members();
    quote!(#path { #(#members: crate::wire::Codec::decode(input)),* })
}
