//! What an operating system's headers have beyond the standard, as far as a condition may ask.

use super::macros::Macros;
use crate::library::is_listed;

const POSIX_HEADERS: &str = "arpa/inet.h dirent.h dlfcn.h fcntl.h fnmatch.h glob.h grp.h netdb.h \
    netinet/in.h netinet/tcp.h poll.h pthread.h pwd.h regex.h sched.h semaphore.h spawn.h strings.h \
    sys/file.h sys/ioctl.h sys/mman.h sys/param.h sys/resource.h sys/select.h sys/socket.h sys/stat.h \
    sys/syscall.h sys/time.h sys/types.h sys/uio.h sys/un.h sys/utsname.h sys/wait.h syslog.h \
    termios.h unistd.h";
const LINUX_HEADERS: &str = "byteswap.h elf.h endian.h features.h link.h malloc.h sys/auxv.h \
    sys/epoll.h sys/eventfd.h sys/inotify.h sys/prctl.h sys/sendfile.h sys/timerfd.h";
const FOLDERS: [&str; 5] = ["sys/", "linux/", "mach/", "net/", "netinet/"];
const LIMITS: &str = "BUFSIZ FILENAME_MAX HOST_NAME_MAX IOV_MAX LINE_MAX MAXPATHLEN MAX_PATH \
    NAME_MAX OPEN_MAX PAGE_SIZE PATH_MAX PIPE_BUF SSIZE_MAX";

/// Whether the target has a header that is not built in. Nothing, if only its SDK could tell.
pub(super) fn has_header(name: &str, macros: &Macros) -> Option<bool> {
    let is_linux = macros.has("__linux__");
    let is_posix = is_listed(POSIX_HEADERS, name);
    let is_of_linux = is_listed(LINUX_HEADERS, name);
    if is_linux && (is_posix || is_of_linux) || is_posix && macros.has("__APPLE__") {
        return Some(true);
    }
    let is_of_a_system = is_posix
        || is_of_linux
        || name == "windows.h" && macros.has("_WIN32")
        || FOLDERS.iter().any(|folder| name.starts_with(folder));
    (!is_of_a_system).then_some(false)
}

/// Whether a name is of the kinds that systems define: limits, error numbers, signals and flags.
pub(super) fn may_define(name: &str) -> bool {
    let is_code = name.len() > 2
        && name.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
    is_listed(LIMITS, name)
        || is_code && (name.starts_with('E') || name.starts_with("SIG"))
        || ["_POSIX_", "_SC_", "O_", "CLOCK_"].iter().any(|start| name.starts_with(start))
}
