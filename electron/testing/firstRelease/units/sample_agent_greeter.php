<?php
namespace SAMPLE_AGENT_GREETER;
function CmdGreet($mUserId, $mParam) { return ['result' => true, 'message' => 'Привет, ' . $mParam['name']]; }
