#pragma once

namespace shoal::cli {

// JavaScriptCore aborts without a word when the system refuses it memory, as it starts or at any later time.
// If a `ulimit` could cause that, this turns an abort into a message and the status of a failed run.
void explain_javascript_aborts();

}  // namespace shoal::cli
