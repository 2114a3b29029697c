//! x
use alloc::vec::Vec;
pub fn of(_: &super::page::Page<'_>, _: crate::lex::span::Spanned<super::problem::Problem>) -> Vec<crate::reading::Fix> { Vec::new() }
