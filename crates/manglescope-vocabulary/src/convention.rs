/// A calling convention.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Convention {
    Cdecl,
    Pascal,
    Thiscall,
    Stdcall,
    Fastcall,
    Clrcall,
    Eabi,
    Vectorcall,
    Regcall,
    Swift,
    SwiftAsync,
    PreserveMost,
    PreserveNone,
    MsAbi,
    SysvAbi,
}
