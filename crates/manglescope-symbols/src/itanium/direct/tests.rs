use super::{Memory, demangle};
use crate::model::Arena;
use crate::print::Output;
use crate::{Scheme, Style};

/// Between them, they reach each part of the short cut.
const EVERYDAY: &[&str] = &[
    "_ZNKSt6vectorIiSaIiEE4sizeEv.cold",
    "_ZNSsC1ERKSs",
    "_ZThn8_N1AD1Ev",
    "_ZTC1D8_1B",
    "_ZGVZ1fvE1x_0",
    "_ZN12_GLOBAL__N_11A1fB3tagEPVKiz",
    "_ZN1AUt0_cvPKcEv",
    "_ZN1DCI21BEi",
    "_ZN1DCI1N1n1BEIiEET_",
    "_Z1fPKPFvRA3_KcES2_S3_",
    "_Z1fM1AKDoFivEMS_iS0_",
    "_Z1fIA4_cFviEEvRKT_PT0_",
    "_Z1fILi3EEvRAT__c",
    "_Z1fIJRiOcEJEEvDpOT_DpRT0_1AIJDpS3_EE",
    "_Z1fIOiEvRT_",
    "_Z1fI1AEvT_IiES1_IcE",
    "_Z1fILb1ELh7ELn9ELDnEL1E2EXadL_Z1gIiEvT_EEEvv",
    "_ZZ1fIiEvT_ENKUlRKS0_E0_clES2_",
    "_ZZ1fvENKUlTyTpTk1COT_DpT0_T1_E_clIiJcdElEEDaS0_S2_S3_",
    "_Z1fITkN1n1CIT_EEiTnPS2_Li0ETtTpTyE1AQ1DIS2_EEvS2_NS0_1BE",
    "_ZN1AIiE1fIcEEvT_Qaa1CIS2_EntL_ZN1B1xEE",
    "_ZN1AIiEFeqES0_S0_Q1CIT_TL0__E",
    "_Z1fI1AEvT_QrQS1__Xeqfp_fL0p_R1CIbETNS1_1aEE",
    "_Z1fIJiEEvDpT_Qfraa1CIS0_E",
    "_Z1fIiEDTcmcldtdefpT1gmlplfp_Li1EngLi2EEcvv_EET_",
    "_Z1fIJicEEDTclsr3stdE4moveIiEspscT_fp_EEDpS0_",
    "_Z1fIiE1AIXqusrNT_1aE1bstS1_sZT_EXtlS1_Li1EEEXu9__is_sameS1_iEEEu7__decayIS1_E",
    "_Z1fIiENSt9enable_ifIXoosrSt7is_voidIT_E5valuenxcvS2_Li0EEvE4typeEv",
    "_Z1fIiTn1AIXgtstT_Li1EEELi0EEvv",
];

fn through_the_model(symbol: &str) -> Option<String> {
    let (mut arena, mut out) = (Arena::default(), Output::default());
    let root = Scheme::Itanium.decode(symbol, &mut arena).ok()?;
    Scheme::Itanium.print(&arena, root, Style::Llvm, &mut out);
    Some(out.text)
}

#[test]
fn everyday_symbols_need_no_model() {
    let mut memory = Memory::default();
    for symbol in EVERYDAY {
        assert!(demangle(symbol, &mut memory), "{symbol}");
        assert_eq!(Some(memory.text()), through_the_model(symbol).as_deref(), "{symbol}");
    }
}

#[test]
fn a_damaged_symbol_has_the_models_text_or_none() {
    let codes = "S_ S0_ S1_ S2_ T_ T0_ E I J K R O P Da Dp v i 1a é _ Q1a IiE UlT_E_";
    let (mut memory, mut compared) = (Memory::default(), 0);
    for symbol in EVERYDAY {
        for (at, cut) in (2..symbol.len()).flat_map(|at| [(at, 0), (at, 1), (at, 3)]) {
            for code in codes.split(' ').chain([""]) {
                let damaged = [&symbol[..at], code, symbol.get(at + cut..).unwrap_or("")].concat();
                if demangle(&damaged, &mut memory) {
                    let expected = through_the_model(&damaged);
                    assert_eq!(Some(memory.text()), expected.as_deref(), "{damaged}");
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 5000, "only {compared}");
}

#[test]
fn a_symbol_that_another_compiler_numbers_differently_is_left_to_the_decoder() {
    // By the ABI `S3_` is `int&`, which makes `RS3_` odd. Apple's Clang counts `auto` too.
    let symbol = "_ZNSt3__11fIiEEDaPiPcRiRS3_";
    assert!(!demangle(symbol, &mut Memory::default()));
    assert_eq!(
        through_the_model(symbol).unwrap(),
        "auto std::__1::f<int>(int*, char*, int&, char*&)"
    );
}

#[test]
fn work_that_grows_exponentially_is_left_to_the_decoder() {
    let doubled = |entry| format!("S0_I{0}{0}E", crate::itanium::codes::substitution_code(entry));
    let copies = format!("_Z1f1a1bIiE{}", (2..40).map(doubled).collect::<String>());
    let expansions = format!("_Z1fIJiiEEv{}i{}", "Dp1aIT_".repeat(40), "E".repeat(40));
    for symbol in [copies, expansions] {
        assert!(!demangle(&symbol, &mut Memory::default()), "{symbol}");
    }
}
