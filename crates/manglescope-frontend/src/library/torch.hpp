// PyTorch's floating types. They are classes of `c10`, whatever name they go by.
namespace c10 { struct Half; struct BFloat16; struct Float8_e4m3fn; struct Float8_e5m2; struct Float8_e4m3fnuz; struct Float8_e5m2fnuz; }
namespace at { using c10::Half, c10::BFloat16, c10::Float8_e4m3fn, c10::Float8_e5m2, c10::Float8_e4m3fnuz, c10::Float8_e5m2fnuz; }
namespace torch { using c10::Half, c10::BFloat16; }
