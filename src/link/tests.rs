use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use proptest::prelude::*;

use super::packing::pack;
use super::*;

fn cause(address: &str) -> String {
    decode(address).unwrap_err().cause
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_encoded_is_decoded(code: Vec<u8>, header: String, flags: Vec<String>, input: Vec<u8>) {
        let link = Link { language: "r".into(), code, header: header.into(), flags, input, ..Link::default() };
        prop_assert_eq!(decode(&encode(&link)).unwrap(), link);
    }

    #[test]
    fn no_content_makes_a_panic(content: Vec<u8>, text: String) {
        for start in ["https://tio.run/##", "https://tio.run/#", "https://ato.pxeger.com/run?0="] {
            for rest in [pack(&content), text.clone()] {
                let decoded = decode(&format!("{start}{rest}"));
                prop_assert!(decoded.err().is_none_or(|it| it.cause.starts_with("cannot read")));
            }
        }
    }
}

#[test]
fn the_first_format_of_attempt_this_online_has_no_lists() {
    let fields = ["python", "f=\\", "utf-8", "YWJz", "base64", "f(1)", "utf-8", "7", "utf-8"];
    let packed = pack(&rmp_serde::to_vec(&fields[..]).unwrap());
    let link = decode(&format!("https://ato.pxeger.com/run?0={packed}")).unwrap();
    assert_eq!(
        [link.header, link.code, link.footer, link.input],
        [&b"f=\\"[..], b"abs", b"f(1)", b"7"]
    );
}

#[test]
fn a_script_is_not_taken_for_flags() {
    let link = Link { runner: Some("[\"-x\"]".into()), ..Link::default() };
    assert_eq!(decode(&encode(&link)).unwrap(), link);
}

#[test]
fn every_format_of_try_it_online_is_read() {
    let boxes = b"\xffa\tb\xff\xff5\xffx\xffy";
    let tio = |bytes: &[u8]| pack(bytes).replace('-', "@").replace('_', "/");
    let [code, input, x, y] = ["a\tb", "5", "x", "y"].map(|text| URL_SAFE_NO_PAD.encode(text));
    let pairs = format!("code={code}&input={input}&args={x}+{y}&debug=on");
    let whole = tio(&[b"ruby\xff", &boxes[..], b"\xf5debug"].concat());
    for address in [
        format!("http://ruby.tryitonline.net/#{pairs}"),
        format!("https://tio.run/nexus/ruby#{pairs}"),
        format!("https://tio.run/#ruby#{pairs}"),
        format!("https://tio.run/nexus/ruby#{}", tio(boxes)),
        format!("https://tio.run/#ruby#{}", tio(boxes)),
        format!("https://tio.run/##{whole}"),
        format!("https://tio.run/#%23{}", whole.replace('/', "%2F")),
    ] {
        let expected = Link {
            service: Service::TryItOnline,
            language: "ruby".into(),
            code: "a\tb".into(),
            input: "5".into(),
            arguments: vec!["x".into(), "y".into()],
            ..Link::default()
        };
        assert_eq!(decode(&address).unwrap(), expected, "{address}");
    }
}

#[test]
fn try_it_online_has_flags_in_further_lists() {
    let packed = pack(b"c-gcc\xff\xffmain;\xff\xff\xfecflags\xff-lm\xff-O2\xfedriver\xffx");
    assert_eq!(decode(&format!("https://tio.run/##{packed}")).unwrap().flags, ["-lm", "-O2"]);
}

#[test]
fn a_large_or_damaged_link_is_refused() {
    let start = "https://tio.run/##";
    assert!(cause(&format!("{start}{}", pack(&vec![0; 2 << 20]))).contains("limit of 1 MiB"));
    assert!(cause(&format!("{start}{}", "A".repeat(300 << 10))).contains("limit of 256 KiB"));
    assert!(
        cause(&format!("{start}{}", &pack(b"ruby\xff\xffputs 1\xff\xff")[..8]))
            .contains("cut short")
    );
    assert!(cause("https://ato.pxeger.com/run?2=AA").contains("version 2"));
    assert!(!is_link("https://tio.run.example/##AA") && !is_link("https://nottio.run/##AA"));
}

#[test]
fn a_header_may_end_in_a_name_for_the_code() {
    for (header, expected) in [
        ("f=\\", Some(("f", ""))),
        ("g <- ", Some(("g", ""))),
        ("my &f =\n", Some(("f", ""))),
        ("import re\nF = (", Some(("F", "import re"))),
        ("fn main(){let f: fn(u8) -> u8 =", Some(("f", "fn main(){"))),
        ("x = 1", None),
        ("r = r\"\"\"", None),
    ] {
        let harness = Harness { header: header.into(), footer: String::new() };
        assert_eq!(harness.binding(), expected, "{header}");
    }
}

#[test]
fn a_footer_shows_its_calls() {
    let footer = "printf(f(')')([1, 2]), x.f(3), f[4], map(g, l))".to_owned();
    let harness = Harness { header: String::new(), footer };
    assert_eq!(harness.calls("f"), [vec!["')'", "[1, 2]"], vec!["4"]]);
    for (footer, only_prints) in [
        ("for x in l:\n print(x, f(x))", true),
        ("p f.call(1)", true),
        ("print(len(f(1)))", false),
        ("log(f(1).length)", false),
        ("print(f(1)-1)", false),
    ] {
        let harness = Harness { header: String::new(), footer: footer.to_owned() };
        assert_eq!(harness.only_prints("f"), only_prints, "{footer}");
    }
    assert!(harness.uses("g") && !harness.uses("print"));
}

#[test]
fn a_string_has_the_shortest_head() {
    for (length, head) in
        [(31, &[0xbf][..]), (32, &[0xd9, 32]), (256, &[0xda, 1, 0]), (65536, &[0xdb, 0, 1, 0, 0])]
    {
        let address = encode(&Link { language: "x".repeat(length), ..Link::default() });
        let array = packing::unpack(address.split_once('=').unwrap().1).unwrap();
        assert_eq!((array[0], &array[1..=head.len()]), (0x9b, head));
    }
}
