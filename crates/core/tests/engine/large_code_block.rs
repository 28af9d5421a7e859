use prompthone_core::Rule::LargeCodeBlock;
use prompthone_core::{CodeLocation, CodeLocator, Safety};

use crate::harness::{assert_refines, assert_silent, assert_unchanged, findings, only, with_unsafe};

fn fence(label: &str, head: &str) -> String {
    format!("```{label}\n{head}\n{}```", "    total += price * amount\n".repeat(50))
}

struct Tree;

impl CodeLocator for Tree {
    fn locate(&self, code: &str, _: Option<&str>) -> Option<CodeLocation> {
        (code.starts_with("class Cart:") && code.ends_with("amount"))
            .then(|| CodeLocation::new("shop/cart.py".into(), 42, 92))
    }
}

#[test]
fn a_block_found_in_the_tree_gets_its_true_place_as_an_unsafe_fix() {
    let text = format!("Find the bug:\n\n{}\n\nBe brief.", fence("python", "class Cart:"));
    let mut options = only(LargeCodeBlock);
    options.code_locator = Some(&Tree);
    assert_unchanged(&options, &[&text]);
    assert_refines(&with_unsafe(options), &[(&text, "Find the bug:\n\nsee `shop/cart.py:42-92`\n\nBe brief.")]);
}

#[test]
fn a_guessed_path_is_only_displayed() {
    for (text, path) in [
        (fence("python", "class ShoppingCart:"), "src/shopping_cart.py"),
        (fence("", "from app.shop.items import Item\nclass Cart:"), "app/shop/cart.py"),
        (fence("java", "package com.shop;\npublic class Cart {"), "src/com/shop/Cart.java"),
        (fence("ts", "// lib/sum.ts"), "lib/sum.ts"),
        (format!("Look at `src/auth/middleware.ts`:\n{}", fence("ts", "class A {")), "src/auth/middleware.ts"),
    ] {
        let found = &findings(LargeCodeBlock, &text)[0];
        assert_eq!(found.fixes[0].safety, Safety::Display);
        assert!(found.hint.as_ref().unwrap().ends_with(&format!("`{path}` is a guess")), "{found:?}");
        assert_unchanged(&with_unsafe(only(LargeCodeBlock)), &[&text]);
    }
}

#[test]
fn the_limit_counts_characters_of_code() {
    assert_silent(LargeCodeBlock, &[&format!("```\n{}\n```", "ğ".repeat(1200)), &"Plain words. ".repeat(200)]);
    assert_eq!(findings(LargeCodeBlock, &format!("```\n{}\n```", "x".repeat(1201))).len(), 1);
}

#[test]
fn no_path_is_guessed_for_a_log() {
    let found = findings(LargeCodeBlock, &format!("```\n{}```", "connection refused, retrying\n".repeat(50)));
    assert_eq!((found.len(), found[0].fixes.len()), (1, 0));
}
