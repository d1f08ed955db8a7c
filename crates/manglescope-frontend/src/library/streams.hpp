// Streams and locales.

//: streamoff streamsize streampos fpos
$std {
#if $GNU && defined __LP64__
using streamoff = long;
#else
using streamoff = long long;
#endif
#if $MSVC
using streamsize = long long;
#else
using streamsize = ptrdiff_t;
#endif
template <class> class fpos {};
using streampos = fpos<mbstate_t>;
}

//: locale ios_base basic_ios basic_streambuf basic_istream basic_ostream basic_iostream ios wios streambuf wstreambuf istream wistream ostream wostream iostream wiostream
#define $stream(name, members, ...) template <class C, class Traits = char_traits<C>> class basic_##name __VA_ARGS__ { public: using char_type = C; using traits_type = Traits; using int_type = typename Traits::int_type; using pos_type = typename Traits::pos_type; using off_type = typename Traits::off_type; virtual ~basic_##name(); members }; using name = basic_##name<char>; using w##name = basic_##name<wchar_t>;
#define $buffering virtual void imbue(const locale&); virtual basic_streambuf* setbuf(C*, streamsize); virtual pos_type seekoff(off_type, ios_base::seekdir, ios_base::openmode); virtual pos_type seekpos(pos_type, ios_base::openmode); virtual int sync(); virtual streamsize showmanyc(); virtual streamsize xsgetn(C*, streamsize); virtual int_type underflow(); virtual int_type uflow(); virtual int_type pbackfail(int_type); virtual streamsize xsputn(const C*, streamsize); virtual int_type overflow(int_type);
#if $NEW_ABI
#define $tagged [[gnu::abi_tag("cxx11")]]
#else
#define $tagged
#endif
$std {
class locale { class facet {}; class id {}; };
#if $GNU
enum _Ios_Openmode {}; enum _Ios_Iostate {}; enum _Ios_Fmtflags {}; enum _Ios_Seekdir {};
class ios_base { using openmode = _Ios_Openmode; using iostate = _Ios_Iostate; using fmtflags = _Ios_Fmtflags; using seekdir = _Ios_Seekdir; class $tagged failure {}; public: virtual ~ios_base(); };
#elif $LLVM
class ios_base { using openmode = unsigned; using iostate = unsigned; using fmtflags = unsigned; enum seekdir {}; class failure {}; public: virtual ~ios_base(); };
#else
class ios_base { using openmode = int; using iostate = int; using fmtflags = int; using seekdir = int; class failure {}; public: virtual ~ios_base(); };
#endif
$stream(ios, , : public ios_base) $stream(streambuf, $buffering)
$stream(istream, class sentry {};, : public virtual basic_ios<C, Traits>) $stream(ostream, class sentry {};, : public virtual basic_ios<C, Traits>)
$stream(iostream, , : public basic_istream<C, Traits>, public basic_ostream<C, Traits>)
}

//: basic_filebuf basic_ifstream basic_ofstream basic_fstream filebuf ifstream ofstream fstream wfilebuf wifstream wofstream wfstream
#define $file(name, base) template <class C, class Traits = char_traits<C>> class basic_##name : public basic_##base<C, Traits> {}; using name = basic_##name<char>; using w##name = basic_##name<wchar_t>;
$std { $file(filebuf, streambuf) $file(ifstream, istream) $file(ofstream, ostream) $file(fstream, iostream) }

//: basic_stringbuf basic_istringstream basic_ostringstream basic_stringstream stringbuf istringstream ostringstream stringstream wstringbuf wistringstream wostringstream wstringstream
#define $in_memory(name, base) template <class C, class Traits = char_traits<C>, class A = allocator<C>> class basic_##name : public basic_##base<C, Traits> { using allocator_type = A; }; using name = basic_##name<char>; using w##name = basic_##name<wchar_t>;
$cxx11 { $in_memory(stringbuf, streambuf) $in_memory(istringstream, istream) $in_memory(ostringstream, ostream) $in_memory(stringstream, iostream) }

//: ctype codecvt numpunct collate
$std { template <class> class ctype {}; template <class, class, class> class codecvt {}; }
$cxx11 { template <class> class numpunct {}; template <class> class collate {}; }
