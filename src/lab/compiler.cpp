#include "lab/compiler.hpp"

namespace shoal::lab {

void compile_loads(Mailbox& mailbox, const Send& send) {
    while (const std::optional<Request> load = mailbox.next_load()) {
        try {
            mailbox.answer_load(Model::from_source(load->source, load->name));
        } catch (const std::exception& mistakes) {
            send({mistakes_notice(load->run, load->source, mistakes)});
            mailbox.answer_load(std::nullopt);
        }
    }
}

}  // namespace shoal::lab
