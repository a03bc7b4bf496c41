#include "plugin.h"

#include "scenarios/scenario.h"

int plugin_work(void)
{
    nvtxDomainHandle_t domain = nvtxDomainCreateA("shared");
    nvtxEventAttributes_t attributes = event("in the library");
    nvtxDomainRangePushEx(domain, &attributes);
    return nvtxDomainRangePop(domain);
}
