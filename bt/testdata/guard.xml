<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Guard">
  <BehaviorTree ID="Guard">
    <ReactiveFallback name="priorities">
      <ReactiveSequence>
        <Condition ID="HealthBelow" percent="25"/>
        <SubTree ID="GoTo" place="barracks"/>
      </ReactiveSequence>
      <ReactiveSequence>
        <Condition ID="SeesEnemy"/>
        <Parallel success_count="2">
          <Shout/>
          <RetryUntilSuccessful num_attempts="3">
            <Strike/>
          </RetryUntilSuccessful>
        </Parallel>
      </ReactiveSequence>
      <SequenceWithMemory name="patrol">
        <SubTree ID="GoTo" place="gate"/>
        <SubTree ID="GoTo" place="tower"/>
      </SequenceWithMemory>
    </ReactiveFallback>
  </BehaviorTree>
  <BehaviorTree ID="GoTo">
    <Sequence>
      <FindPath to="{place}"/>
      <Walk/>
    </Sequence>
  </BehaviorTree>
  <TreeNodesModel>
    <Condition ID="HealthBelow">
      <input_port name="percent">Of full health.</input_port>
    </Condition>
  </TreeNodesModel>
</root>
