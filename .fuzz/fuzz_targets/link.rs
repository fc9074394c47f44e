//! A link that opens can be shared again.
#![no_main]

use std::io::Write;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use flate2::{Compression, write::ZlibEncoder};
use lifelapse_fuzz::fragment::Fragment;

libfuzzer_sys::fuzz_target!(|text: &str| {
    // Packed too, since few mutations get past zlib's checksum.
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::none());
    packer.write_all(text.as_bytes()).unwrap();
    let packed = format!("#v1={}", URL_SAFE_NO_PAD.encode(packer.finish().unwrap()));
    for link in [text, &packed] {
        let Some(Fragment::Board(shared)) = Fragment::of(link) else { continue };
        let again = shared.to_fragment().unwrap();
        assert!(Fragment::is_in(&again));
        let Some(Fragment::Board(same)) = Fragment::of(&again) else { panic!("{again}") };
        assert_eq!(
            (same.cells, same.speed, same.paused),
            (shared.cells, shared.speed, shared.paused)
        );
    }
});
