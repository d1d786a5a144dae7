// The exit status for each way that a command can end.
#include <fcntl.h>
#include <unistd.h>

#include <mutex>

#include "cli/commands.hpp"
#include "cli/interrupt.hpp"
#include "cli/progress.hpp"
#include "io/output.hpp"

namespace shoal::cli {
namespace {

constexpr int run_failed = 1;
constexpr int bad_input = 2;
constexpr int own_fault = 70;
constexpr std::string_view own_fault_message = "shoal: a fault in Shoal itself, not in your model: ";

// oneTBB starts its threads from one another, so when the system refuses one, nothing can catch that.
[[noreturn]] void end_after_uncaught() {
    static std::mutex first_only;
    first_only.lock();
    try {
        if (std::current_exception()) throw;
    } catch (const std::exception& error) {
        if (std::string_view(error.what()).starts_with("pthread_create")) {
            note("shoal: the system would not start another thread; ask for fewer with --threads");
            _exit(run_failed);
        }
        note(std::string(own_fault_message) + error.what());
    }
    _exit(own_fault);
}

// A file that is opened takes the lowest free number, so with stdout closed it would get what is meant for
// stdout. What fills the gap is opened the wrong way round, so that using it still fails.
void occupy_closed_streams() {
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    }
}

}  // namespace

int main(int argc, char** argv) {
    occupy_closed_streams();
    handle_signals();
    std::set_terminate(end_after_uncaught);
    const auto fail = [](int status, const std::string& message) {
        note(message);
        return status;
    };
    try {
        parse_and_run(argc, argv);
        return 0;
    } catch (const io::ReaderLeft&) {
        return 0;
    } catch (const Interrupted&) {
        return fail(interrupted_status, "shoal: interrupted");
    } catch (const CompileError& error) {
        return fail(bad_input, error.what());
    } catch (const RunError& error) {
        return fail(run_failed, error.what());
    } catch (const InputError& error) {
        return fail(bad_input, std::string("shoal: ") + error.what());
    } catch (const Error& error) {
        return fail(run_failed, std::string("shoal: ") + error.what());
    } catch (const std::bad_alloc&) {
        return fail(run_failed, "shoal: the machine ran out of memory");
    } catch (const std::exception& error) {
        return fail(own_fault, std::string(own_fault_message) + error.what());
    }
}

}  // namespace shoal::cli
